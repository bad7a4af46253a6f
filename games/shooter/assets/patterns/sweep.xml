<?xml version="1.0"?>
<!-- A stream that sweeps across the field and back, under aimed fans. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="stroke"><param>110</param><param>1</param></actionRef>
    <actionRef label="stroke"><param>250</param><param>-1</param></actionRef>
  </action>
  <action label="stroke">
    <fire><direction type="absolute">$1</direction><speed>1.2</speed><bulletRef label="pink-dart"/></fire>
    <repeat><times>12 + $rank * 12</times><action>
      <wait>5 - $rank * 2</wait>
      <fire><direction type="sequence">$2 * 140 / (12 + $rank * 12)</direction><speed>1.2</speed><bulletRef label="pink-dart"/></fire>
      <fire><direction type="sequence">0</direction><speed>1.5</speed><bulletRef label="pink-dart"/></fire>
    </action></repeat>
  </action>
  <action label="top-fans">
    <repeat><times>2</times><action>
      <wait>50</wait>
      <actionRef label="fan"><param>3 + $rank * 2</param><param>1.3</param><param>24</param></actionRef>
    </action></repeat>
  </action>
  <!-- $1 bullets at speed $2, $3 degrees apart and centred on the player. -->
  <action label="fan">
    <fire><direction type="aim">-$3 * ($1 - 1) / 2</direction><speed>$2</speed><bulletRef label="violet-orb"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">0</speed><bulletRef label="violet-orb"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-dart"/>
  <bullet label="violet-orb"/>
</bulletml>
