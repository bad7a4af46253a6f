<?xml version="1.0"?>
<!-- Two guns circle the boss and fire outwards, around slow rings. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">90</direction><speed>2.6</speed><bulletRef label="red-orb"/></fire>
    <fire><direction type="absolute">270</direction><speed>2.6</speed><bulletRef label="red-orb"/></fire>
    <repeat><times>5</times><action>
      <wait>64</wait>
      <actionRef label="ring"><param>16 + $rank * 16</param><param>0.8</param><param>$rand * 360</param></actionRef>
    </action></repeat>
  </action>
  <bullet label="red-orb"><action>
    <wait>18</wait>
    <changeDirection><direction type="relative">90</direction><term>1</term></changeDirection>
    <wait>1</wait>
    <changeSpeed><speed>2</speed><term>1</term></changeSpeed>
    <changeDirection><direction type="sequence">2.45</direction><term>320</term></changeDirection>
    <repeat><times>300 / (6 - $rank * 2)</times><action>
      <fire><direction type="relative">-90</direction><speed>1.2</speed><bulletRef label="pink-dart"/></fire>
      <fire><direction type="relative">-60</direction><speed>1</speed><bulletRef label="pink-dart"/></fire>
      <fire><direction type="relative">90</direction><speed>0.9</speed><bulletRef label="pink-dart"/></fire>
      <wait>6 - $rank * 2</wait>
    </action></repeat>
    <vanish/>
  </action></bullet>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="violet-star"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="violet-star"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-dart"/>
  <bullet label="violet-star"/>
</bulletml>
