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
)

// ownService stands for the plugin itself, in the catalog's seams.
const ownService = "$plugin"

// attachment is one way to hook into the harness without an adapter.
type attachment struct {
	kind               string
	required, optional []string // keys, besides the kind
	reads, writes      []string // the roots that paths may start from
	blocks             *bool    // nil if it is as synchronous as the method that it wraps
}

var (
	blocking, nonBlocking = new(true), new(false)

	seamAttachments = []attachment{
		{kind: "before", required: []string{"service"}, reads: []string{"args", "agent"}, writes: []string{"args"}},
		{kind: "after", required: []string{"service"}, reads: []string{"args", "agent", "result"}, writes: []string{"result"}},
		{kind: "rescue", required: []string{"service", "code"}, reads: []string{"args", "agent", "error"}, writes: []string{"result"}},
		{
			kind: "register", required: []string{"service"}, optional: []string{"definition", "handler", "default"},
			reads: []string{"args", "agent"}, writes: []string{"result"}, blocks: blocking,
		},
		{kind: "listen", optional: []string{"filter"}, reads: []string{"args", "agent"}, blocks: nonBlocking},
		{kind: "waterfall", optional: []string{"filter"}, reads: []string{"args", "agent"}, writes: []string{"result"}, blocks: nonBlocking},
		{kind: "prompt", optional: []string{"order"}, reads: []string{"args", "agent"}, writes: []string{"result"}, blocks: blocking},
	}
	callAttachment = attachment{kind: "invoke", required: []string{"service"}, optional: []string{"args", "return", "skip"}, blocks: nonBlocking}

	shapeKeys = []string{"name", "since", "ran", "needs", "async", "blocks", "witness"}
	pathKeys  = []string{"send", "apply", "signal"}
)

// shape reads one shape. seamBlocks is what the seam says for all of them, if anything.
func (d *decoder) shape(n *node, s *model.Seam, seamBlocks *node) *model.Shape {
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

	how, wired := attachmentOf(n)
	switch {
	case wired:
		d.wire(n, how, shape, s)
	case n.Get("adapter") != nil:
		d.keys(n, []string{"adapter"}, shapeKeys...)
		shape.Adapter = d.module(n.Get("adapter"))
	case n.Get("idle") != nil:
		d.keys(n, []string{"idle"}, shapeKeys...)
		shape.Idle = d.prose(n.Get("idle"))
	case d.is(n, yamltree.Map):
		d.unattached(n, s)
		shape.Kind = "after"
	}
	shape.Blocks = d.blocks(cmp.Or(n.Get("blocks"), seamBlocks), how)
	shape.Name = cmp.Or(shape.Name, shape.Adapter, shape.Kind+" "+n.Get(shape.Kind).String())
	return shape
}

func attachmentOf(shape *node) (attachment, bool) {
	for _, how := range slices.Concat(seamAttachments, []attachment{callAttachment}) {
		if shape.Get(how.kind) != nil {
			return how, true
		}
	}
	return attachment{}, false
}

func (d *decoder) blocks(declared *node, how attachment) *bool {
	if declared == nil {
		return how.blocks
	}
	blocks := d.flag(declared)
	if how.blocks != nil && *how.blocks != blocks {
		d.diags.Errorf(declared.Pos, "bad-value", "with %s, blocks is always %t", how.kind, *how.blocks)
	}
	return &blocks
}

// unattached reports a shape that says nowhere how it attaches.
func (d *decoder) unattached(n *node, s *model.Seam) {
	ways, keys := seamAttachments, slices.Concat(shapeKeys, pathKeys)
	if s.Call {
		ways, keys = []attachment{callAttachment}, shapeKeys
	}
	var kinds []string
	for _, how := range ways {
		kinds = append(kinds, how.kind)
		keys = slices.Concat(keys, how.required, how.optional)
	}
	before := len(d.diags)
	d.keys(n, nil, slices.Concat(kinds, slices.Compact(slices.Sorted(slices.Values(keys))))...)
	if len(d.diags) == before {
		d.diags.Errorf(n.Pos, "missing-key", "the shape does not say how it attaches").Fix("add one of: %s", strings.Join(kinds, ", "))
	}
}

// wire reads a shape that attaches by paths alone.
func (d *decoder) wire(n *node, how attachment, shape *model.Shape, s *model.Seam) {
	shape.Kind, shape.Wiring = how.kind, map[string]any{}
	target := n.Get(how.kind)
	keys := slices.Concat(how.optional, shapeKeys)
	switch invokes := how.kind == callAttachment.kind; {
	case s.Call && !invokes:
		d.diags.Errorf(target.Pos, "bad-value", "%s makes the harness ask Go, and a call goes the other way", how.kind).
			Fix("write invoke: METHOD, with args and return")
		return
	case !s.Call && invokes:
		d.diags.Errorf(target.Pos, "bad-value", "invoke makes Go ask the harness, and a seam goes the other way").
			Fix("write call: %s in place of seam, and list it under calls", s.Name)
		return
	case s.Call:
		d.wireCall(n, shape, s)
	default:
		keys = append(keys, pathKeys...)
		d.wireSeam(n, how, shape, s)
	}
	d.keys(n, append([]string{how.kind}, how.required...), keys...)

	switch {
	case slices.Contains(how.required, "service"):
		service, method := d.matching(n.Get("service"), identifier), d.matching(target, identifier)
		shape.Wiring["service"], shape.Wiring["method"] = service, method
		if service == ownService {
			d.catalogOnly(n.Get("service"), "use "+ownService)
		} else {
			shape.Needs = append([]string{service + "." + method}, shape.Needs...)
		}
	case how.kind == "prompt":
		d.wirePrompt(n, shape, s)
	default:
		shape.Wiring["event"] = d.prose(target)
	}
}
