<?xml version="1.0"?>
<!-- A gun flies out to each wingtip and beats a fan of feathers inwards. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">90</direction><speed>2.4</speed><bulletRef label="red-orb"><param>1</param></bulletRef></fire>
    <fire><direction type="absolute">270</direction><speed>2.4</speed><bulletRef label="red-orb"><param>-1</param></bulletRef></fire>
    <repeat><times>3</times><action>
      <wait>60</wait>
      <actionRef label="fan"><param>3 + $rank * 4</param><param>1.2</param><param>20</param></actionRef>
    </action></repeat>
  </action>
  <bullet label="red-orb"><action>
    <wait>20</wait>
    <changeSpeed><speed>0</speed><term>1</term></changeSpeed>
    <repeat><times>5</times><action>
      <fire><direction type="absolute">180 - $1 * (45 + $rand * 14)</direction><speed>1</speed><bulletRef label="violet-dart"/></fire>
      <repeat><times>8 + $rank * 8</times><action>
        <wait>1</wait>
        <fire><direction type="sequence">$1 * 120 / (8 + $rank * 8)</direction><speed type="sequence">0.05 - $rank * 0.015</speed><bulletRef label="violet-dart"/></fire>
      </action></repeat>
      <wait>30 - $rank * 14</wait>
    </action></repeat>
    <vanish/>
  </action></bullet>
  <!-- $1 bullets at speed $2, $3 degrees apart and centred on the player. -->
  <action label="fan">
    <fire><direction type="aim">-$3 * ($1 - 1) / 2</direction><speed>$2</speed><bulletRef label="pink-orb"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">0</speed><bulletRef label="pink-orb"/></fire>
    </action></repeat>
  </action>
  <bullet label="violet-dart"/>
  <bullet label="pink-orb"/>
</bulletml>
