<?xml version="1.0"?>
<!-- Three fans, odd and even in turn. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="fan"><param>5 + $rank * 4</param><param>1.1</param><param>17</param></actionRef>
    <wait>22</wait>
    <actionRef label="fan"><param>4 + $rank * 4</param><param>1.25</param><param>17</param></actionRef>
    <wait>22</wait>
    <actionRef label="fan"><param>5 + $rank * 4</param><param>1.4</param><param>17</param></actionRef>
  </action>
  <!-- $1 bullets at speed $2, $3 degrees apart and centred on the player. -->
  <action label="fan">
    <fire><direction type="aim">-$3 * ($1 - 1) / 2</direction><speed>$2</speed><bulletRef label="pink-pellet"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">$3</direction><speed type="sequence">0</speed><bulletRef label="pink-pellet"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-pellet"/>
</bulletml>
