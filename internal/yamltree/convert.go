package yamltree

import (
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// anchor is a node that aliases may repeat, with what each repeat costs.
type anchor struct {
	node        *Node
	size, depth int
}

func (r *reader) convert(from ast.Node, depth int) *Node {
	node := &Node{Pos: r.pos(from.GetToken())}
	switch from := from.(type) {
	case *ast.NullNode:
	case *ast.MappingNode:
		node.Kind = Map
		for _, pair := range from.Values {
			node.Entries = append(node.Entries, r.entry(pair, depth))
		}
		if !from.IsFlowStyle && len(node.Entries) > 0 {
			node.Pos = node.Entries[0].Key.Pos
		}
	case *ast.MappingValueNode:
		node.Kind, node.Entries = Map, []Entry{r.entry(from, depth)}
		node.Pos = node.Entries[0].Key.Pos
	case *ast.MappingKeyNode:
		return r.convert(from.Value, depth)
	case *ast.SequenceNode:
		node.Kind = List
		for _, item := range from.Values {
			node.Items = append(node.Items, r.convert(item, depth+1))
		}
	case *ast.TagNode:
		tagged := *r.convert(from.Value, depth)
		tagged.Tag, tagged.Pos = from.Start.Value, node.Pos
		return &tagged
	case *ast.AnchorNode:
		node = r.convert(from.Value, depth)
		size, deepest := measure(node)
		r.anchors[from.Name.GetToken().Value] = anchor{node, size, deepest}
	case *ast.AliasNode:
		return r.resolve(from, node, depth)
	case *ast.LiteralNode:
		node.Kind, node.Text, node.Quoted = Scalar, from.Value.Value, true
	default:
		r.scalar(from.GetToken(), node)
	}
	return node
}

func (r *reader) entry(pair *ast.MappingValueNode, depth int) Entry {
	entry := Entry{r.convert(pair.Key, depth+1), r.convert(pair.Value, depth+1)}
	if entry.Key.Kind == Null {
		entry.Key.Kind, entry.Key.Text = Scalar, pair.Key.GetToken().Value
	}
	if entry.Value.Kind == Null && entry.Value.Tag == "" {
		entry.Value = &Node{Pos: entry.Key.Pos}
	}
	return entry
}

func (r *reader) scalar(tok *token.Token, node *Node) {
	node.Kind, node.Text = Scalar, tok.Value
	node.Quoted = tok.Type == token.SingleQuoteType || tok.Type == token.DoubleQuoteType
	// The lexer drops tabs from the middle of a plain scalar.
	if written := strings.TrimSpace(tok.Origin); !node.Quoted && strings.Contains(written, "\t") {
		node.Text = foldLines(written)
	}
}

// foldLines joins the lines of a plain scalar as YAML does: with a space, or a newline for each empty line.
func foldLines(text string) string {
	var folded strings.Builder
	separator := ""
	for line := range strings.SplitSeq(text, "\n") {
		if line = strings.Trim(line, " \t"); line == "" {
			separator = strings.TrimSuffix(separator, " ") + "\n"
			continue
		}
		folded.WriteString(separator + line)
		separator = " "
	}
	return folded.String()
}

// resolve returns what an alias stands for, or the placeholder if it may not be used.
func (r *reader) resolve(alias *ast.AliasNode, placeholder *Node, depth int) *Node {
	name := alias.Value.GetToken().Value
	target, defined := r.anchors[name]
	switch {
	case !defined:
		r.diags.Errorf(placeholder.Pos, "alias", "the alias *%s refers to no finished anchor", name).
			Fix("if this is text that starts with *, put it in quotes")
	case r.aliased > maxAliased:
	case depth-1+target.depth > maxDepth:
		r.tooDeep(alias.GetToken())
	default:
		if r.aliased += target.size; r.aliased <= maxAliased {
			return target.node
		}
		r.diags.Errorf(placeholder.Pos, "too-large", "aliases repeat more than the budget of %d values", maxAliased)
	}
	return placeholder
}

// measure returns how many values a node stands for and how many collections deep it is.
// Long text counts as several values, since each repeat of it is generated in full.
func measure(node *Node) (size, depth int) {
	const bytesPerValue = 64
	if node.Kind != List && node.Kind != Map {
		return 1 + len(node.Text)/bytesPerValue, 0
	}
	add := func(child *Node) {
		childSize, childDepth := measure(child)
		size, depth = size+childSize, max(depth, childDepth)
	}
	for _, item := range node.Items {
		add(item)
	}
	for _, entry := range node.Entries {
		add(entry.Key)
		add(entry.Value)
	}
	return size + 1, depth + 1
}
