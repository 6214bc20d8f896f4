// Package yamltree reads YAML into a small tree that keeps each scalar's text and place.
//
// It uses only the lexer and parser of goccy/go-yaml. That library's decoder guesses types ("1.10" becomes "1.1"),
// drops tags, and reports one random unknown key, so callers interpret the text themselves.
package yamltree

import "github.com/dshgen/dshgen/internal/diag"

// Kind is the form of a node.
type Kind int

// The kinds of node.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

func (k Kind) String() string { return [...]string{"nothing", "a single value", "a list", "a map"}[k] }

// Node is a YAML value, with aliases already resolved.
type Node struct {
	Kind    Kind
	Pos     diag.Pos
	Tag     string
	Text    string // of a Scalar
	Quoted  bool   // a quoted or block Scalar is always a string
	Items   []*Node
	Entries []Entry
}

// Entry is one key of a Map, with its value.
type Entry struct{ Key, Value *Node }

// Get returns the value of a key, or nil. It is safe on a nil node.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	for _, entry := range n.Entries {
		if entry.Key.Text == key {
			return entry.Value
		}
	}
	return nil
}

// String returns a scalar's text, and "" for any other node or nil.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Walk visits the node and every key and value below it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, item := range n.Items {
		item.Walk(visit)
	}
	for _, entry := range n.Entries {
		visit(entry.Key)
		entry.Value.Walk(visit)
	}
}
