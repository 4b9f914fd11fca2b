<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Stackrun" tilewidth="16" tileheight="16" tilecount="15" columns="5">
 <image source="stackrun.png" width="80" height="48"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="one_way"/>
 <tile id="2" type="spikes"/>
 <tile id="3" type="ice"/>
 <tile id="4" type="spring"/>
 <tile id="5" type="crumble"/>
 <tile id="6" type="decor"/>
 <tile id="7" type="spawn"/>
 <tile id="8" type="checkpoint"/>
 <tile id="9" type="finish"/>
 <tile id="10" type="coin"/>
 <tile id="11" type="platform"/>
 <tile id="12" type="walker"/>
 <tile id="13" type="ball"/>
 <tile id="14" type="crate"/>
</tileset>
