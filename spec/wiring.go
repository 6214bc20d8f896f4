package spec

import (
	"cmp"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

// wireSeam reads how data moves in a shape that asks Go.
func (d *decoder) wireSeam(n *node, how attachment, shape *model.Shape, s *model.Seam) {
	wiring := shape.Wiring
	wiring["send"], wiring["apply"] = d.sends(n, how, s), d.applies(n, how, s)
	for _, key := range []string{"code", "handler"} {
		if given := n.Get(key); given != nil {
			wiring[key] = d.prose(given)
		}
	}
	if fallback := n.Get("default"); fallback != nil {
		wiring["default"] = d.literal(fallback)
	}
	if signal := n.Get("signal"); signal != nil {
		wiring["signal"] = d.path(signal, how.reads)
	}
	if definition := n.Get("definition"); d.is(definition, yamltree.Map) {
		wiring["definition"] = d.literal(definition)
		if n.Get("handler") == nil {
			d.diags.Errorf(definition.Pos, "missing-key", `the key "handler" is missing`).Fix("name the key of the definition that takes the function")
		}
	}
	if given := n.Get("filter"); given != nil {
		filter := map[string]any{}
		for _, entry := range d.entries(given) {
			filter[d.path(entry.Key, how.reads)] = d.oneOf(entry.Value, "option", s.Options.FieldNames()...)
		}
		wiring["filter"] = filter
	}
}

// sends reads which path fills each field of the request.
func (d *decoder) sends(shape *node, how attachment, s *model.Seam) map[string]any {
	send := map[string]any{}
	if s.Request == nil {
		return send
	}
	given := orEmptyMap(shape.Get("send"), shape)
	d.keys(given, s.Request.FieldNames())
	for _, entry := range given.Entries {
		send[entry.Key.Text] = d.path(entry.Value, how.reads)
	}
	return send
}

// applies reads which field of the reply goes to each path.
func (d *decoder) applies(shape *node, how attachment, s *model.Seam) map[string]any {
	apply := map[string]any{}
	for _, entry := range d.entries(shape.Get("apply")) {
		if len(how.writes) == 0 {
			d.diags.Errorf(entry.Key.Pos, "bad-value", "a %s shape only observes, so it cannot apply a reply", how.kind)
			continue
		}
		apply[d.path(entry.Key, how.writes)] = d.oneOf(entry.Value, "reply field", s.Reply.FieldNames()...)
	}
	return apply
}

// wirePrompt reads which part of the prompt a shape adds to, and where.
func (d *decoder) wirePrompt(n *node, shape *model.Shape, s *model.Seam) {
	part := d.oneOf(n.Get("prompt"), "part of the prompt", "section", "context")
	shape.Wiring["part"] = part
	shape.Needs = append([]string{"systemPrompt." + part, "systemPrompt.variable"}, shape.Needs...)
	if order := n.Get("order"); order != nil {
		shape.Wiring["order"] = d.source(order, sources{roots: []string{"options"}, seam: s})
	} else if part == "section" {
		d.diags.Errorf(n.Pos, "missing-key", `the key "order" is missing`).Fix("sections are joined in rising order, and 9500 follows the stock ones")
	}
}

// wireCall reads how data moves in a shape that answers Go.
func (d *decoder) wireCall(n *node, shape *model.Shape, s *model.Seam) {
	before := sources{roots: []string{"request", "options", "permissions"}, seam: s}
	// Go sends a call that has no reply without a context, so that belongs to no session.
	if s.Reply != nil {
		before.roots = append(before.roots, "agent", "session", "signal", "tool")
	}
	after := sources{roots: append([]string{"result"}, before.roots...), seam: s}

	args := []any{}
	for _, arg := range d.items(n.Get("args")) {
		args = append(args, d.source(arg, before))
	}
	shape.Wiring["args"] = args

	switch given := n.Get("return"); {
	case s.Reply == nil && given != nil:
		d.diags.Errorf(given.Pos, "bad-value", "the call declares no reply")
	case s.Reply == nil:
	case given != nil && given.Kind == yamltree.Scalar:
		shape.Wiring["return"] = d.source(given, after)
	default:
		given = orEmptyMap(given, n)
		d.keys(given, s.Reply.FieldNames())
		shape.Wiring["return"] = d.source(given, after)
	}

	if skip := n.Get("skip"); d.is(skip, yamltree.Map) {
		shape.Wiring["skip"] = d.skip(skip, before)
	}
}

// skip reads when a call is answered without its method, and with what.
func (d *decoder) skip(n *node, from sources) map[string]any {
	d.keys(n, []string{"when"}, "return")
	when := map[string]any{}
	for _, entry := range d.entries(n.Get("when")) {
		when[d.sourcePath(entry.Key, from)] = d.literal(entry.Value)
	}
	reply := orEmptyMap(n.Get("return"), n)
	d.keys(reply, nil, from.seam.Reply.FieldNames()...)
	return map[string]any{"when": when, "return": d.source(reply, from)}
}

// orEmptyMap lets the keys that an absent map lacks be reported at its owner.
func orEmptyMap(n, owner *node) *node {
	return cmp.Or(n, &node{Kind: yamltree.Map, Pos: owner.Pos})
}
