<?xml version="1.0"?>
<!-- A fast wheel, with heavy rings pumped through it. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="wheel"><param>3 + $rank * 4</param><param>-13</param><param>1.4</param><param>6 - $rank * 2</param></actionRef>
  </action>
  <action label="top-rings">
    <repeat><times>5</times><action>
      <wait>66</wait>
      <actionRef label="ring"><param>14 + $rank * 12</param><param>0.85</param><param>$rand * 360</param></actionRef>
    </action></repeat>
  </action>
  <!-- $1 arms that turn by $2 degrees a shot, at speed $3, every $4 frames for about six seconds. -->
  <action label="wheel">
    <fire><direction type="absolute">$rand * 360</direction><speed>$3</speed><bulletRef label="pink-dart"/></fire>
    <repeat><times>360 / $4</times><action>
      <repeat><times>$1</times><action>
        <fire><direction type="sequence">(360 + $2) / $1</direction><speed type="sequence">0</speed><bulletRef label="pink-dart"/></fire>
      </action></repeat>
      <wait>$4</wait>
    </action></repeat>
  </action>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="violet-orb"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="violet-orb"/></fire>
    </action></repeat>
  </action>
  <bullet label="pink-dart"/>
  <bullet label="violet-orb"/>
</bulletml>
