<?xml version="1.0"?>
<!-- Everything at once: two wheels and rings. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="wheel"><param>5 + $rank * 4</param><param>7</param><param>1.3</param><param>9 - $rank * 2</param></actionRef>
  </action>
  <action label="top-back">
    <actionRef label="counter"><param>4 + $rank * 4</param><param>-17</param><param>1</param><param>10 - $rank * 2</param></actionRef>
  </action>
  <action label="top-rings">
    <repeat><times>4</times><action>
      <wait>85</wait>
      <actionRef label="ring"><param>12 + $rank * 12</param><param>0.7</param><param>$rand * 360</param></actionRef>
    </action></repeat>
  </action>
  <!-- $1 arms that turn by $2 degrees a shot, at speed $3, every $4 frames for about six seconds. -->
  <action label="wheel">
    <fire><direction type="absolute">$rand * 360</direction><speed>$3</speed><bulletRef label="red-dart"/></fire>
    <repeat><times>360 / $4</times><action>
      <repeat><times>$1</times><action>
        <fire><direction type="sequence">(360 + $2) / $1</direction><speed type="sequence">0</speed><bulletRef label="red-dart"/></fire>
      </action></repeat>
      <wait>$4</wait>
    </action></repeat>
  </action>
  <!-- $1 arms that turn by $2 degrees a shot, at speed $3, every $4 frames for about six seconds. -->
  <action label="counter">
    <fire><direction type="absolute">$rand * 360</direction><speed>$3</speed><bulletRef label="violet-star"/></fire>
    <repeat><times>360 / $4</times><action>
      <repeat><times>$1</times><action>
        <fire><direction type="sequence">(360 + $2) / $1</direction><speed type="sequence">0</speed><bulletRef label="violet-star"/></fire>
      </action></repeat>
      <wait>$4</wait>
    </action></repeat>
  </action>
  <!-- $1 bullets at speed $2, starting from the direction $3. $1 should be a whole number. -->
  <action label="ring">
    <fire><direction type="absolute">$3</direction><speed>$2</speed><bulletRef label="pink-orb"/></fire>
    <repeat><times>$1 - 1</times><action>
      <fire><direction type="sequence">360 / $1</direction><speed type="sequence">0</speed><bulletRef label="pink-orb"/></fire>
    </action></repeat>
  </action>
  <bullet label="red-dart"/>
  <bullet label="violet-star"/>
  <bullet label="pink-orb"/>
</bulletml>
