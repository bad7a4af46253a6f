<?xml version="1.0"?>
<!-- Curtains that wave from side to side. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">0</direction><speed>1.2</speed><bulletRef label="violet-dart"/></fire>
    <repeat><times>2</times><action>
      <actionRef label="wave"><param>5</param></actionRef>
      <actionRef label="wave"><param>-5</param></actionRef>
    </action></repeat>
  </action>
  <action label="wave">
    <repeat><times>12</times><action>
      <repeat><times>8 + $rank * 6</times><action>
        <fire><direction type="sequence">(360 + $1) / (8 + $rank * 6)</direction><speed type="sequence">0</speed><bulletRef label="violet-dart"/></fire>
      </action></repeat>
      <wait>7</wait>
    </action></repeat>
  </action>
  <action label="top-fans">
    <repeat><times>4</times><action>
      <wait>80</wait>
      <actionRef label="fan"><param>3 + $rank * 4</param><param>1</param><param>22</param></actionRef>
    </action></repeat>
  </action>
  <!-- $1 bullets at speed $2, $3 degrees apart and centred on the player. -->
  <action label="fan">
    <fire><direction type="aim">-$3 * ($1 - 1) / 2</direction><speed>$2</speed><bulletRef label="red-orb"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">0</speed><bulletRef label="red-orb"/></fire>
    </action></repeat>
  </action>
  <bullet label="violet-dart"/>
  <bullet label="red-orb"/>
</bulletml>
