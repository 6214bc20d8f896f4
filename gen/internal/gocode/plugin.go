package gocode

import (
	"github.com/dave/jennifer/jen"

	"github.com/dshgen/dshgen/internal/model"
)

// Plugin writes what the author's code is written against: the types, the Plugin and Host interfaces, and Serve.
// sidecar is the import path of the sidecar core.
func Plugin(p *model.Plugin, sidecar string) ([]byte, error) {
	f := newGoFile(sidecar, "sidecar")
	methods := pluginMethods(p)

	declare(f, "Plugin is what the harness calls. Its methods may run concurrently, and a zero reply leaves things as they are.",
		jen.Type().Id("Plugin").InterfaceFunc(func(g *jen.Group) { listMethods(g, methods) }))
	declareServe(f, p, methods, sidecar)
	declareHost(f, p, sidecar)
	declare(f, "DefaultConfig returns the config of a plugin that the user has not configured.",
		jen.Func().Id("DefaultConfig").Params().Id("Config").Block(jen.Return(goValue(p.Config, p.Config.Defaults()))))
	for _, t := range p.Types {
		declareType(f, t)
	}
	return render(f)
}

// method is one method of the Plugin or Host interface.
type method struct {
	name, doc       string
	params, results []jen.Code
	route           string // its name on the wire
	adapter         string // the function of the sidecar package that serves or sends it
}

func contextParam() jen.Code { return jen.Id("ctx").Qual("context", "Context") }

func pluginMethods(p *model.Plugin) []method {
	var methods []method
	invoked := func(name, doc, route string, input jen.Code) {
		methods = append(methods, method{
			name: name, doc: doc, route: route, adapter: "Invoked",
			params:  []jen.Code{contextParam(), jen.Id("session").Id(p.Session.GoName), input},
			results: []jen.Code{jen.String(), jen.Error()},
		})
	}
	for _, use := range p.Uses {
		switch {
		case use.Section == model.Tools:
			for _, tool := range p.Tools {
				invoked(tool.GoName, "runs the "+tool.Name+" tool: "+tool.Doc, use.Name+"/"+tool.Name, jen.Id("args").Id(tool.Params.GoName))
			}
		case use.Section == model.Commands:
			for _, command := range p.Commands {
				invoked(command.GoName, "runs /"+command.Name+": "+command.Doc, use.Name+"/"+command.Name, jen.Id("input").String())
			}
		case use.Request != nil && !use.Call:
			m := method{
				name: use.GoName, doc: "serves the " + use.Name + " seam: " + use.Doc + "\n" + use.DescribeBlocking(), route: use.Name, adapter: "Told",
				params:  []jen.Code{contextParam(), jen.Id("request").Id(use.Request.GoName)},
				results: []jen.Code{jen.Error()},
			}
			if use.Reply != nil {
				m.adapter, m.results = "Asked", []jen.Code{jen.Id(use.Reply.GoName), jen.Error()}
			}
			methods = append(methods, m)
		}
	}
	return methods
}

func listMethods(g *jen.Group, methods []method) {
	for _, m := range methods {
		comment(g, m.name+" "+m.doc)
		g.Id(m.name).Add(m.signature())
	}
}

func (m method) signature() *jen.Statement {
	if len(m.results) == 0 {
		return jen.Params(m.params...)
	}
	return jen.Params(m.params...).Params(m.results...)
}

func declareServe(f *jen.File, p *model.Plugin, methods []method, sidecar string) {
	routes := make([]jen.Code, len(methods))
	for i, m := range methods {
		routes[i] = jen.Lit(m.route).Op(":").Qual(sidecar, m.adapter).Call(jen.Id("plugin").Dot(m.name))
	}
	configure := jen.Func().Params(jen.Id("config").Id("Config")).Params(jen.Qual(sidecar, "Routes"), jen.Error()).Block(
		jen.List(jen.Id("plugin"), jen.Err()).Op(":=").Id("newPlugin").Call(jen.Id("config"), jen.Id("harnessHost").Values()),
		jen.If(jen.Err().Op("!=").Nil()).Block(jen.Return(jen.Nil(), jen.Err())),
		jen.Return(jen.Qual(sidecar, "Routes").Add(oneToALine(routes)).Dot("Closing").Call(jen.Id("plugin")), jen.Nil()),
	)
	declare(f, "Serve runs the plugin until the harness lets go of it. Call it from main.\n"+
		"It calls newPlugin at the start and after each change of config, one call at a time, so a Plugin's config never changes.\n"+
		"An error from newPlugin is shown to the user as a fault in the config.\n"+
		"A Plugin that is an io.Closer is closed when a new config replaces it, and at exit.",
		jen.Func().Id("Serve").Params(jen.Id("newPlugin").Func().Params(jen.Id("Config"), jen.Id("Host")).Params(jen.Id("Plugin"), jen.Error())).Block(
			jen.Qual(sidecar, "Main").Call(jen.Lit(p.Package.Name), configure),
		))
}

func declareHost(f *jen.File, p *model.Plugin, sidecar string) {
	methods := []method{{
		name: "Detached", doc: "lists the plugin's seams and calls that were not working when the request of ctx was made, or else that are not now.",
		params: []jen.Code{contextParam()}, results: []jen.Code{jen.Index().String()},
	}}
	bodies := []jen.Code{jen.Return(jen.Qual(sidecar, "Detached").Call(jen.Id("ctx")))}
	for _, use := range p.Uses {
		if !use.Call {
			continue
		}
		m := method{name: use.GoName, doc: "makes the " + use.Name + " call: " + use.Doc, params: []jen.Code{jen.Id("request").Id(use.Request.GoName)}}
		body := jen.Qual(sidecar, "Notify").Call(jen.Lit(use.Name), jen.Id("request"))
		if use.Reply != nil {
			m.params, m.results = append([]jen.Code{contextParam()}, m.params...), []jen.Code{jen.Id(use.Reply.GoName), jen.Error()}
			body = jen.Return(jen.Qual(sidecar, "Call").Types(jen.Id(use.Reply.GoName)).Call(jen.Id("ctx"), jen.Lit(use.Name), jen.Id("request")))
		}
		methods, bodies = append(methods, m), append(bodies, body)
	}

	declare(f, "Host is what the plugin may ask of the harness. Any goroutine may use it, at any time.\n"+
		"With a context that comes from a Plugin method, a call is made for that method's session.",
		jen.Type().Id("Host").InterfaceFunc(func(g *jen.Group) { listMethods(g, methods) }))
	declare(f, "", jen.Type().Id("harnessHost").Struct())
	for i, m := range methods {
		declare(f, "", jen.Func().Params(jen.Id("harnessHost")).Id(m.name).Add(m.signature()).Block(bodies[i]))
	}
}
