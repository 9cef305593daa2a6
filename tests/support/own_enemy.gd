class_name OwnEnemy
extends Node3D
## A game's own enemy: it has no vitals and takes hits through its own methods.

var taken = []
var hurt_by = []


func take_hit(hit):
	taken.append(hit)


func hurt(hit):
	hurt_by.append(hit)
