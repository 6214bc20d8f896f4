package lint

import (
	"maps"
	"slices"
	"strings"

	"github.com/dshgen/dshgen/internal/diag"
	"github.com/dshgen/dshgen/internal/yamltree"
)

// row is one entry of the composed config.
type row struct {
	name     string
	group    bool
	config   *node
	inserted *diag.Pos // nil for a stock row
	setBy    string    // the patch file that last replaced its config
}

// stockRows returns the harness's rows, with the configs that earlier paths gave them.
func (l *linter) stockRows() map[string]row {
	rows := map[string]row{}
	if l.harness != nil {
		eachRow(l.harness.rows, func(n *node) { rows[n.Get("id").String()] = rowOf(n) })
	}
	maps.Copy(rows, l.overridden)
	return rows
}

func rowOf(n *node) row {
	return row{name: n.Get("name").String(), group: n.Get("group").String() == "true", config: n.Get("config")}
}

// eachRow visits a list of rows, and those inside its groups.
func eachRow(list *node, visit func(*node)) {
	for _, n := range list.Items {
		visit(n)
		if r := rowOf(n); r.group && r.config != nil {
			eachRow(r.config, visit)
		}
	}
}

func (l *linter) insert(entry, list *node, rows map[string]row) {
	if list.Kind != yamltree.List {
		l.found.Errorf(list.Pos, "bad-entry", "insert takes a list of rows, and this is %s", list.Kind).Fix("start each row with -")
		return
	}
	if id := entry.Get("id"); id != nil {
		if target, known := l.target(id, rows); known && !target.group {
			l.found.Warnf(id.Pos, "not-a-group", "%s is not a group, so nothing is inserted", id.Text).Fix("remove the id to insert at the top level")
			return
		} else if !known && l.harness != nil {
			return
		}
	}
	eachRow(list, func(n *node) {
		if n.Get("name").String() == "" {
			l.found.Errorf(n.Pos, "bad-entry", "this row has no name, so there is no plugin to load").Fix("add name: with the plugin's package")
		}
		id := n.Get("id")
		if id.String() == "" {
			return
		}
		added := rowOf(n)
		added.inserted = &id.Pos
		if earlier, taken := rows[id.Text]; taken {
			l.duplicate(id, added, earlier)
		}
		rows[id.Text] = added
	})
}

func (l *linter) duplicate(id *node, added, earlier row) {
	switch {
	case earlier.inserted != nil:
		l.found.Errorf(id.Pos, "duplicate-id", "the id %s is inserted twice, first on line %d, which stops the boot", id.Text, earlier.inserted.Line).
			Fix("remove one, or give it another id")
	case l.harness != nil:
		fault := l.found.Errorf(id.Pos, "duplicate-id", "the %s profile has a row %s already; a second one stops the boot, or displaces it", l.harness.profile, id.Text)
		if fault.Fix("choose another id"); added.name == earlier.name {
			fault.Fix("to configure that row, override it: write - id: %s without insert", id.Text)
		}
	}
}

// target looks up the row that an entry names, and warns if the harness has none.
func (l *linter) target(id *node, rows map[string]row) (row, bool) {
	target, known := rows[id.Text]
	if !known && l.harness != nil {
		fault := l.found.Warnf(id.Pos, "unknown-target", "the %s profile has no row %s, so this entry does nothing", l.harness.profile, id.Text)
		if near := diag.Nearest(id.Text, slices.Sorted(maps.Keys(rows))); near != "" {
			fault.Fix("did you mean %q?", near)
		} else {
			fault.Fix("to add a row, put it under insert; ignore this if it is meant for another profile or plugin")
		}
	}
	return target, known
}

func (l *linter) override(entry *node, rows map[string]row) {
	id := entry.Get("id")
	if id.String() == "" {
		l.found.Warnf(entry.Pos, "no-target", "this entry has neither an id nor rows to insert, so it does nothing").Fix("add id:, or insert:")
		return
	}
	target, known := l.target(id, rows)
	if name := entry.Get("name"); known && target.name != "" && name.String() != "" && name.Text != target.name {
		l.found.Warnf(name.Pos, "name-mismatch", "the row %s is %s, so this entry is skipped", id.Text, target.name).
			Fix("an override cannot change a row's plugin: disable the row and insert another, or remove name")
		return
	}
	config := entry.Get("config")
	if config == nil || (!known && l.harness != nil) {
		return
	}
	if dropped := droppedKeys(target.config, config, ""); len(dropped) > 0 {
		origin := "an earlier layer"
		if target.setBy != "" && target.setBy != id.Pos.File {
			origin = target.setBy
		}
		l.found.Warnf(id.Pos, "dropped-keys", "an override replaces the whole config of %s, so this drops keys that %s set: %s", id.Text, origin, strings.Join(dropped, ", ")).
			Fix("repeat %s here to keep them", strings.Join(dropped, ", "))
	}
	target.config, target.setBy = config, id.Pos.File
	if rows[id.Text] = target; target.inserted == nil {
		l.overridden[id.Text] = target
	}
}

// droppedKeys lists the keys of a map, and of the maps in it, that its replacement lacks.
func droppedKeys(old, replacement *node, prefix string) []string {
	// What an expression gives cannot be known without running it.
	if old == nil || replacement.Tag == "!!js" {
		return nil
	}
	var dropped []string
	for _, entry := range old.Entries {
		if kept := replacement.Get(entry.Key.Text); kept == nil {
			dropped = append(dropped, prefix+entry.Key.Text)
		} else {
			dropped = append(dropped, droppedKeys(entry.Value, kept, prefix+entry.Key.Text+".")...)
		}
	}
	return dropped
}
