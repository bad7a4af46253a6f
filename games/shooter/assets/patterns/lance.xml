<?xml version="1.0"?>
<!-- Darts at the player, each faster than the last. -->
<bulletml type="vertical">
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.2</speed><bulletRef label="red-dart"/></fire>
    <repeat><times>3 + $rank * 4</times><action>
      <fire><direction type="sequence">0</direction><speed type="sequence">0.17</speed><bulletRef label="red-dart"/></fire>
    </action></repeat>
  </action>
  <bullet label="red-dart"/>
</bulletml>
