<?xml version="1.0"?>
<!-- A short line of shots at the player. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.2 + $rank * 0.7</speed><bulletRef label="pink-pellet"/></fire>
    <repeat><times>1 + $rank * 2</times><action>
      <wait>5</wait>
      <fire><direction type="sequence">0</direction><speed type="sequence">0</speed><bulletRef label="pink-pellet"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-pellet"/>
</bulletml>
