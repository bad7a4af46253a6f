<?xml version="1.0"?>
<!-- Six seeds fly out, branching as they go. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="absolute">$rand * 60</direction><speed>1.4</speed><bulletRef label="violet-orb"/></fire>
    <repeat><times>5</times><action>
      <fire><direction type="sequence">60</direction><speed type="sequence">0</speed><bulletRef label="violet-orb"/></fire>
    </action></repeat>
    <wait>64 - $rank * 14</wait>
  </action>
  <bullet label="violet-orb"><action>
    <repeat><times>5 + $rank * 5</times><action>
      <wait>16 - $rank * 7</wait>
      <fire><direction type="relative">60</direction><speed>0.05</speed><bulletRef label="pink-star"/></fire>
      <fire><direction type="relative">-60</direction><speed>0.05</speed><bulletRef label="pink-star"/></fire>
    </action></repeat>
    <vanish/>
  </action></bullet>
  <bullet label="pink-star"><action>
    <wait>30</wait>
    <changeSpeed><speed>0.9 + $rank * 0.3</speed><term>50</term></changeSpeed>
  </action></bullet>
</bulletml>
