package spec

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

var seamName = syntax{"seam name", regexp.MustCompile(`^[a-z][A-Za-z0-9]{0,63}$`), "use camelCase, as in checkedTarget"}

// seam reads a seam or a call, from the catalog or from a plugin.
func (d *decoder) seam(n *node) *model.Seam {
	head := "seam"
	if n.Get("call") != nil {
		head = "call"
	}
	d.keys(n, []string{head, "doc", "shapes", "proof"}, "loses", "request", "reply", "options", "onFailure", "refusable", "browser")
	name := d.matching(n.Get(head), seamName)
	s := &model.Seam{
		Name: name, GoName: exported(name), Call: head == "call", Pos: n.Pos,
		Doc:     d.prose(n.Get("doc")),
		Loses:   cmp.Or(d.text(n.Get("loses")), "The harness behaves as stock there."),
		Options: d.object(n.Get("options"), "", "", place{}),
	}
	if browser := n.Get("browser"); browser != nil {
		s.Browser = d.module(browser)
	}
	// What the harness hands over is checked for presence. What Go hands over may be left zero.
	if request := n.Get("request"); request != nil {
		s.Request = d.object(request, s.GoName+"Request", "is the input of "+s.GoName+".", place{required: !s.Call, shared: true})
	}
	if reply := n.Get("reply"); reply != nil {
		s.Reply = d.object(reply, s.GoName+"Reply", "is the output of "+s.GoName+".", place{shared: true})
	}

	if shapes := n.Get("shapes"); d.is(shapes, yamltree.List) {
		if len(shapes.Items) == 0 {
			d.diags.Errorf(shapes.Pos, "bad-value", "a seam needs at least one shape")
		}
		for _, item := range shapes.Items {
			s.Shapes = append(s.Shapes, d.shape(item, s))
		}
	}
	s.Refusable = d.flag(n.Get("refusable")) || !slices.ContainsFunc(s.Shapes, func(shape *model.Shape) bool {
		return shape.Kind == "" || shape.Kind == "listen"
	})
	s.Refuses = d.refuses(n.Get("onFailure"), s)
	s.Proof = d.proof(n.Get("proof"), s)
	return s
}

func (d *decoder) proof(n *node, s *model.Seam) model.Proof {
	d.keys(n, nil, "tool", "args", "command", "terminal", "settings", "with", "request", "reply", "expect")
	proof := model.Proof{
		Tool:     d.text(n.Get("tool")),
		Args:     d.literal(n.Get("args")),
		Command:  d.text(n.Get("command")),
		Terminal: d.flag(n.Get("terminal")),
		Settings: d.literal(n.Get("settings")),
		Expect:   d.text(n.Get("expect")),
	}
	typed := func(key string, t *model.Type) any {
		if given := n.Get(key); given != nil && t == nil {
			d.diags.Errorf(given.Pos, "bad-value", "the seam declares no %s", key)
			return nil
		}
		return d.value(n.Get(key), t)
	}
	proof.Request, proof.Reply = typed("request", s.Request), typed("reply", s.Reply)
	proof.With = typed("with", s.Options)
	return proof
}
