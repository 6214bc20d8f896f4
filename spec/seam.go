package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

var seamName = syntax{"seam name", regexp.MustCompile(`^[a-z][A-Za-z0-9]{0,63}$`), "use camelCase, as in checkedTarget"}

var (
	seamKeys = []string{"loses", "request", "reply", "options", "blocks", "onFailure", "refusable", "deadline", "patient", "browser", "helper"}
	callKeys = []string{"loses", "request", "reply", "options", "blocks", "during", "browser"}
)

// seam reads a seam or a call, from the catalog or from a plugin.
func (d *decoder) seam(n *node) *model.Seam {
	head, keys := "seam", seamKeys
	if n.Get("call") != nil {
		head, keys = "call", callKeys
	}
	d.keys(n, []string{head, "doc", "shapes", "proof"}, keys...)
	name := d.matching(n.Get(head), seamName)
	s := &model.Seam{
		Name: name, GoName: exported(name), Call: head == "call", Pos: n.Pos,
		Doc:     d.prose(n.Get("doc")),
		Loses:   cmp.Or(d.text(n.Get("loses")), "The harness behaves as stock there."),
		Options: d.object(n.Get("options"), "", "", place{}),
		Patient: d.flag(n.Get("patient")),
		During:  d.oneOf(n.Get("during"), "occasion", "tool"),
	}
	if browser := n.Get("browser"); browser != nil {
		s.Browser = d.module(browser)
	}
	if s.Helper = d.flag(n.Get("helper")); s.Helper {
		d.catalogOnly(n.Get("helper"), "use the helper program")
	}
	// What the harness hands over is checked for presence. What Go hands over may be left zero.
	if request := n.Get("request"); request != nil {
		s.Request = d.object(request, s.GoName+"Request", "is the input of "+s.GoName+".", place{required: !s.Call, shared: true})
	}
	if reply := n.Get("reply"); reply != nil {
		s.Reply = d.object(reply, s.GoName+"Reply", "is the output of "+s.GoName+".", place{shared: true})
	} else if s.During != "" {
		d.diags.Errorf(n.Get("during").Pos, "bad-value", "a call with no reply takes no context, so it belongs to no tool").Fix("add reply: {}")
	}

	if shapes := n.Get("shapes"); d.is(shapes, yamltree.List) {
		if len(shapes.Items) == 0 {
			d.diags.Errorf(shapes.Pos, "bad-value", "a seam needs at least one shape")
		}
		for _, item := range shapes.Items {
			s.Shapes = append(s.Shapes, d.shape(item, s, n.Get("blocks")))
		}
	}
	s.Refusable = d.flag(n.Get("refusable")) || !slices.ContainsFunc(s.Shapes, failsNoToolCall)
	s.Refuses = d.refuses(n.Get("onFailure"), s)
	s.DefaultDeadline = d.deadline(n.Get("deadline"), s)
	s.Proof = d.proof(n.Get("proof"), s)
	return s
}

// failsNoToolCall reports whether an error thrown by the shape would reach no tool call, as far as is known.
func failsNoToolCall(shape *model.Shape) bool {
	return slices.Contains([]string{"", "listen", "prompt", "invoke"}, shape.Kind) || shape.Wiring["service"] == ownService
}

func (d *decoder) refuses(n *node, seam *model.Seam) bool {
	refuse := d.oneOf(n, "onFailure", "stock", "refuse") == "refuse"
	if refuse && !seam.Refusable {
		d.diags.Errorf(n.Pos, "bad-value", "%s has no tool call to fail, so it cannot refuse", seam.Name)
	}
	return refuse
}

func (d *decoder) deadline(n *node, seam *model.Seam) time.Duration {
	if !d.is(n, yamltree.Scalar) {
		return 0
	}
	deadline, err := time.ParseDuration(strings.ReplaceAll(n.Text, " ", ""))
	switch {
	case seam.Call:
		d.diags.Errorf(n.Pos, "bad-value", "a call takes no deadline").Fix("give its context one, in Go")
	case err != nil || deadline < time.Millisecond:
		d.diags.Errorf(n.Pos, "bad-value", "%q is not a deadline", n.Text).Fix("write a time above zero with its unit, as in 500ms, 5s or 2m")
	case seam.AlwaysBlocks() && deadline > model.BlockingLimit:
		d.diags.Errorf(n.Pos, "bad-value", "the whole harness blocks on %s, so its deadline can be %v at most", seam.Name, model.BlockingLimit)
	}
	return deadline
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
