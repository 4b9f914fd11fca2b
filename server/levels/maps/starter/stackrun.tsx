<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stackrun" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
