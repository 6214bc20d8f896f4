package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/model"
	"github.com/dshgen/dshgen/internal/yamltree"
)

var (
	identifier = syntax{"service or method name", regexp.MustCompile(`^[A-Za-z_$][\w$]*$`), "write the name as the harness's source has it"}
	member     = syntax{"service member", regexp.MustCompile(`^[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*)?$`), "write service or service.member"}
	fieldPath  = syntax{"field path", regexp.MustCompile(`^[a-z]+(\.[\w$-]+)*$`), "write names and indexes joined by dots, as in args.0.name; a path is never JavaScript"}
)

// attachment is one way to hook into the harness without an adapter.
type attachment struct {
	kind          string
	keys          []string // required, besides the kind
	optional      []string
	reads, writes []string // the roots that paths may start from
}

var attachments = []attachment{
	{kind: "before", keys: []string{"service"}, reads: []string{"args", "agent"}, writes: []string{"args"}},
	{kind: "after", keys: []string{"service"}, reads: []string{"args", "agent", "result"}, writes: []string{"result"}},
	{kind: "rescue", keys: []string{"service", "code"}, reads: []string{"args", "agent", "error"}, writes: []string{"result"}},
	{kind: "register", keys: []string{"service"}, optional: []string{"definition", "handler", "default"}, reads: []string{"args", "agent"}, writes: []string{"result"}},
	{kind: "listen", optional: []string{"filter"}, reads: []string{"args", "agent"}},
	{kind: "waterfall", optional: []string{"filter"}, reads: []string{"args", "agent"}, writes: []string{"result"}},
}

var shapeKeys = []string{"name", "since", "ran", "needs", "async", "witness"}

func (d *decoder) shape(n *node, s *model.Seam) *model.Shape {
	shape := &model.Shape{
		Name:  d.text(n.Get("name")),
		Since: d.text(n.Get("since")),
		Ran:   d.flag(n.Get("ran")),
		Async: d.matching(n.Get("async"), member),
	}
	for _, need := range d.items(n.Get("needs")) {
		shape.Needs = append(shape.Needs, d.matching(need, member))
	}
	for _, witness := range d.items(n.Get("witness")) {
		d.keys(witness, []string{"tool", "result"})
		shape.Witness = append(shape.Witness, d.literal(witness))
	}

	chosen := slices.IndexFunc(attachments, func(a attachment) bool { return n.Get(a.kind) != nil })
	switch {
	case chosen >= 0:
		d.wire(n, attachments[chosen], shape, s)
	case n.Get("adapter") != nil:
		d.keys(n, []string{"adapter"}, shapeKeys...)
		shape.Adapter = d.module(n.Get("adapter"))
	case n.Get("idle") != nil:
		d.keys(n, []string{"idle"}, shapeKeys...)
		shape.Idle = d.prose(n.Get("idle"))
	case d.is(n, yamltree.Map):
		d.unattached(n)
		shape.Kind = "after"
	}
	shape.Name = cmp.Or(shape.Name, shape.Adapter, shape.Kind+" "+n.Get(shape.Kind).String())
	return shape
}

// unattached reports a shape that says nowhere how it attaches.
func (d *decoder) unattached(n *node) {
	var kinds []string
	for _, a := range attachments {
		kinds = append(kinds, a.kind)
	}
	before := len(d.diags)
	d.keys(n, nil, slices.Concat(kinds, shapeKeys, []string{"service", "send", "apply", "signal", "code", "filter", "definition", "handler", "default"})...)
	if len(d.diags) == before {
		d.diags.Errorf(n.Pos, "missing-key", "the shape does not say how it attaches").Fix("add one of: %s", strings.Join(kinds, ", "))
	}
}

// wire reads a shape that attaches by paths alone.
func (d *decoder) wire(n *node, how attachment, shape *model.Shape, s *model.Seam) {
	d.keys(n, append([]string{how.kind}, how.keys...), slices.Concat(how.optional, shapeKeys, []string{"send", "apply", "signal"})...)
	shape.Kind = how.kind
	shape.Wiring = map[string]any{"send": d.sends(n, how, s), "apply": d.applies(n, how, s)}
	if slices.Contains(how.keys, "service") {
		service, method := d.matching(n.Get("service"), identifier), d.matching(n.Get(how.kind), identifier)
		shape.Wiring["service"], shape.Wiring["method"] = service, method
		shape.Needs = append([]string{service + "." + method}, shape.Needs...)
	} else {
		shape.Wiring["event"] = d.prose(n.Get(how.kind))
	}
	for _, key := range []string{"code", "handler"} {
		if given := n.Get(key); given != nil {
			shape.Wiring[key] = d.prose(given)
		}
	}
	if fallback := n.Get("default"); fallback != nil {
		shape.Wiring["default"] = d.literal(fallback)
	}
	if signal := n.Get("signal"); signal != nil {
		shape.Wiring["signal"] = d.path(signal, how.reads)
	}
	if definition := n.Get("definition"); d.is(definition, yamltree.Map) {
		shape.Wiring["definition"] = d.literal(definition)
		if n.Get("handler") == nil {
			d.diags.Errorf(definition.Pos, "missing-key", `the key "handler" is missing`).Fix("name the key of the definition that takes the function")
		}
	}
	if given := n.Get("filter"); given != nil {
		filter := map[string]any{}
		for _, entry := range d.entries(given) {
			filter[d.path(entry.Key, how.reads)] = d.oneOf(entry.Value, "option", s.Options.FieldNames()...)
		}
		shape.Wiring["filter"] = filter
	}
}

// sends reads which path fills each field of the request.
func (d *decoder) sends(shape *node, how attachment, s *model.Seam) map[string]any {
	send := map[string]any{}
	if s.Request == nil {
		return send
	}
	given := cmp.Or(shape.Get("send"), &node{Kind: yamltree.Map, Pos: shape.Pos})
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

func (d *decoder) path(n *node, roots []string) string {
	path := d.matching(n, fieldPath)
	steps := strings.Split(path, ".")
	switch {
	case !fieldPath.pattern.MatchString(path):
	case !slices.Contains(roots, steps[0]):
		d.diags.Errorf(n.Pos, "bad-path", "a path cannot start with %q here", steps[0]).Suggest(steps[0], roots)
	case slices.Contains(steps, "__proto__"):
		d.diags.Errorf(n.Pos, "bad-path", "a path cannot pass through __proto__")
	}
	return path
}
