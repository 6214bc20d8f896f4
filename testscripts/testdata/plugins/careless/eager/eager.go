// Package eager has an init that shows where it runs. It imports nothing, so no other package's init can come first.
package eager

func init() { println("the init of an imported package ran") }
