<?xml version="1.0"?>
<!-- Two wheels that turn against each other. -->
<bulletml type="vertical">
  <action label="top">
    <actionRef label="wheel"><param>4 + $rank * 4</param><param>11</param><param>1.15</param><param>9 - $rank * 2</param></actionRef>
  </action>
  <action label="top-back">
    <actionRef label="counter"><param>4 + $rank * 4</param><param>-11</param><param>0.9</param><param>11 - $rank * 2</param></actionRef>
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
  <bullet label="pink-dart"/>
  <bullet label="violet-star"/>
</bulletml>
