<?xml version="1.0"?>
<!-- Sparks are thrown up, and fall in a curtain. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>12</times><action>
      <fire><direction type="absolute">-75 + $rand * 20</direction><speed>1.1 + $rand * 0.5</speed><bulletRef label="pink-pellet"/></fire>
      <repeat><times>6 + $rank * 8</times><action>
        <fire><direction type="sequence">130 / (6 + $rank * 8)</direction><speed type="sequence">0</speed><bulletRef label="pink-pellet"/></fire>
      </action></repeat>
      <wait>22 - $rank * 6</wait>
    </action></repeat>
  </action>
  <action label="top-fans">
    <repeat><times>3</times><action>
      <wait>70</wait>
      <actionRef label="fan"><param>3 + $rank * 4</param><param>1.4</param><param>14</param></actionRef>
    </action></repeat>
  </action>
  <!-- $1 bullets at speed $2, $3 degrees apart and centred on the player. -->
  <action label="fan">
    <fire><direction type="aim">-$3 * ($1 - 1) / 2</direction><speed>$2</speed><bulletRef label="violet-dart"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">0</speed><bulletRef label="violet-dart"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-pellet"><action>
    <changeSpeed><speed>0.25</speed><term>90</term></changeSpeed>
    <accel><vertical>1.2 + $rank * 0.3</vertical><term>90</term></accel>
  </action></bullet>
  <bullet label="violet-dart"/>
</bulletml>
