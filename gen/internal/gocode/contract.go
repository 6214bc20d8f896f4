package gocode

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/dshgen/dshgen/gen/internal/literal"
	"github.com/dshgen/dshgen/gen/internal/schema"
	"github.com/dshgen/dshgen/internal/model"
)

// Contract writes the test that proves each of the plugin's seams on the installed harness. kit is the test kit's import path.
func Contract(p *model.Plugin, kit string) ([]byte, error) {
	var proofs []jen.Code
	for _, use := range p.Uses {
		for _, proof := range proofsOf(p, use) {
			proofs = append(proofs, proofLiteral(use.Name, proof))
		}
	}
	f := newGoFile(kit, "dshtest")
	declare(f, "TestContract checks that each seam has a known shape in the installed harness, and that it fires.",
		jen.Func().Id("TestContract").Params(jen.Id("t").Op("*").Qual("testing", "T")).Block(
			jen.Qual(kit, "Contract").Call(jen.Id("t"), jen.Lit(p.ID), jen.Index().Qual(kit, "Proof").Add(oneToALine(proofs))),
		))
	return render(f)
}

// proofsOf completes a seam's proof with what only the plugin's spec knows.
func proofsOf(p *model.Plugin, use *model.Use) []model.Proof {
	var proofs []model.Proof
	proof := use.Proof
	switch use.Section {
	case model.Tools:
		for _, tool := range p.Tools {
			proof.Tool, proof.Args, proof.Reply = tool.Name, schema.Example(&model.Field{Type: tool.Params}), proof.Expect
			proofs = append(proofs, proof)
		}
		return proofs
	case model.Commands:
		for _, command := range p.Commands {
			proof.Command, proof.Reply = "/"+command.Name, proof.Expect
			proofs = append(proofs, proof)
		}
		return proofs
	case model.LiveConfig:
		edits := map[string]any{}
		for _, field := range p.Config.LiveFields() {
			edits[field.Name] = schema.Example(field)
		}
		proof.Settings = edits
	}
	if use.Call && proof.Request == nil {
		proof.Request = schema.Example(&model.Field{Type: use.Request})
	}
	return []model.Proof{proof}
}

func proofLiteral(seam string, proof model.Proof) jen.Code {
	fields := []jen.Code{jen.Id("Seam").Op(":").Lit(seam)}
	addText := func(name, value string) {
		if value != "" {
			fields = append(fields, jen.Id(name).Op(":").Lit(value))
		}
	}
	addJSON := func(name string, value any) {
		if value == nil {
			return
		}
		text := literal.JSON.Inline(value)
		quoted := jen.Lit(text)
		if strconv.CanBackquote(text) {
			quoted = jen.Id("`" + text + "`")
		}
		fields = append(fields, jen.Id(name).Op(":").Add(quoted))
	}
	if proof.Terminal {
		fields = append(fields, jen.Id("Terminal").Op(":").True())
	}
	addText("Tool", proof.Tool)
	addJSON("Args", proof.Args)
	addText("Command", proof.Command)
	addJSON("Settings", proof.Settings)
	addJSON("With", proof.With)
	addJSON("Request", proof.Request)
	addJSON("Reply", proof.Reply)
	addText("Expect", proof.Expect)
	return oneToALine(fields)
}
