class_name OwnBody
extends CharacterBody3D
## A game's own fighter, which writes down what its input tells it.

signal told

var move_intent = Vector3.ZERO
## In order, such as "+light" and "-light".
var heard = []


func request(action):
	heard.append("+" + action)
	told.emit()


func release(action):
	heard.append("-" + action)
	told.emit()
