<?xml version="1.0"?>
<!-- A fan at the player, which widens with rank. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="fan"><param>3 + $rank * 4</param><param>1.15 + $rank * 0.5</param><param>16</param></actionRef>
  </action>
  <!-- $1 bullets at speed $2, $3 degrees apart and centred on the player. -->
  <action label="fan">
    <fire><direction type="aim">-$3 * ($1 - 1) / 2</direction><speed>$2</speed><bulletRef label="violet-dart"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">0</speed><bulletRef label="violet-dart"/></fire>
    </action></repeat>
  </action>
  <bullet label="violet-dart"/>
</bulletml>
