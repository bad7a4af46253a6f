<?xml version="1.0"?>
<!-- Rings whose bullets curl left and right in turn. -->
<bulletml type="vertical">
  <action label="top">
    <repeat><times>3</times><action>
      <actionRef label="curl"><param>1</param></actionRef>
      <actionRef label="curl"><param>-1</param></actionRef>
    </action></repeat>
  </action>
  <action label="curl">
    <fire><direction type="absolute">$rand * 360</direction><speed>1.15</speed><bulletRef label="violet-star"><param>$1</param></bulletRef></fire>
    <repeat><times>17 + $rank * 18</times><action>
      <fire><direction type="sequence">360 / (18 + $rank * 18)</direction><speed type="sequence">0</speed><bulletRef label="violet-star"><param>$1</param></bulletRef></fire>
    </action></repeat>
    <wait>34 - $rank * 10</wait>
  </action>
  <bullet label="violet-star"><action>
    <wait>15</wait>
    <changeDirection><direction type="relative">$1 * 65</direction><term>80</term></changeDirection>
  </action></bullet>
</bulletml>
