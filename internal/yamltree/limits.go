package yamltree

import (
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// The limits are checked on tokens, because the parser needs quadratic memory for deep nesting
// and quadratic time for a long map.
const (
	MaxBytes   = 1 << 20
	maxDepth   = 64
	maxKeys    = 2_000
	maxTokens  = 200_000
	maxAliased = 100_000
)

// lex tokenizes the text and enforces the limits.
func (r *reader) lex(text string) (token.Tokens, bool) {
	// A megabyte of brackets takes seconds to lex, so growing prefixes are tried first.
	for size := 256 << 10; ; size *= 2 {
		tokens := lexer.Tokenize(text[:min(size, len(text))])
		if !r.withinLimits(tokens) {
			return nil, false
		}
		if size >= len(text) {
			return tokens, true
		}
	}
}

// level is an open collection.
type level struct {
	column, keys int
	flowMap      bool
}

func (r *reader) withinLimits(tokens token.Tokens) bool {
	var blocks, flows []level
	for i, tok := range tokens {
		keys := 0
		switch {
		case tok.Type == token.SequenceStartType || tok.Type == token.MappingStartType:
			flows = append(flows, level{flowMap: tok.Type == token.MappingStartType})
		case tok.Type == token.SequenceEndType || tok.Type == token.MappingEndType:
			flows = flows[:max(0, len(flows)-1)]
		case len(flows) > 0:
			// A key here needs no colon.
			if flows[len(flows)-1].flowMap && tok.Type == token.CollectEntryType {
				keys = countKey(flows)
			}
		case tok.Type == token.SequenceEntryType || tok.Type == token.MappingKeyType:
			blocks = enter(blocks, tok.Position.Column)
		case tok.Type == token.MappingValueType && i > 0:
			blocks = enter(blocks, tokens[i-1].Position.Column)
			keys = countKey(blocks)
		}
		switch {
		case len(blocks)+len(flows) > maxDepth:
			r.tooDeep(tok)
		case keys > maxKeys:
			r.diags.Errorf(r.pos(tok), "too-large", "this map has more keys than the limit of %d", maxKeys)
		case i >= maxTokens:
			r.diags.Errorf(r.pos(tok), "too-large", "the file has more YAML tokens than the limit of %d", maxTokens)
		default:
			continue
		}
		return false
	}
	return true
}

// countKey adds a key to the innermost collection, and returns how many that has.
func countKey(levels []level) int {
	levels[len(levels)-1].keys++
	return levels[len(levels)-1].keys
}

// enter closes the collections to the right of a column, and opens one there if none is.
func enter(blocks []level, column int) []level {
	for len(blocks) > 0 && blocks[len(blocks)-1].column > column {
		blocks = blocks[:len(blocks)-1]
	}
	if len(blocks) == 0 || blocks[len(blocks)-1].column < column {
		blocks = append(blocks, level{column: column})
	}
	return blocks
}

func (r *reader) tooDeep(tok *token.Token) {
	r.diags.Errorf(r.pos(tok), "too-deep", "the nesting is deeper than the limit of %d levels", maxDepth)
}
