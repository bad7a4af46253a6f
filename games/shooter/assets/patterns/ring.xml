<?xml version="1.0"?>
<!-- One slow ring. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="ring"><param>10 + $rank * 12</param><param>0.8 + $rank * 0.35</param><param>$rand * 360</param></actionRef>
  </action>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="violet-star"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="violet-star"/></fire>
    </action></repeat>
  </action>
  <bullet label="violet-star"/>
</bulletml>
