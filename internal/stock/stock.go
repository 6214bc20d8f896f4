// Package stock knows the ids of the harness's own rows. A second row with one of them stops the boot, and nothing
// that a plugin does at run time can prevent that.
package stock

import (
	"slices"
	"strings"
)

// The rows of harness 0.1.0-rc.8. dshgen lint asks the installed harness instead.
const (
	inEveryProfile = `
		agent agent-default-model agent-instructions agent-loop approval attachment-local bash-sandbox code-runtime
		command-compact command-feedback command-goal commands compaction-basic credentials fs-observation-policy fs-sandbox
		goal goal-round-driver hmr jobs llm llm-deepseek llm-pi-ai llm-retry permission plan-mode pwsh-sandbox
		repeat-tool-reminder sandbox sandbox-policy session session-checkpoint-policy session-persistence-jsonl
		session-projection session-query-sqlite session-telemetry-otel session-title session-title-llm settings shell-env
		skill skill-badge skill-filesystem spill-local spill-policy subagent subagent-fork-in-process
		subagent-spawn-in-process subprocess system-prompt timeout-policy timer token-meter tool-bash tool-fs tool-fs-search
		tool-goal tool-jobs tool-pwsh tool-ralph tool-result-pruner tool-skill tool-str-replace-editor tool-subagent
		tool-subagent-control tool-subagent-fork tool-subagent-list-agents tool-subagent-report tool-todo tool-web
		tool-workflow tools typert typert-gateway typert-loader user-questions web web-search-deepseek workflow-worker-thread`
	inWebOnly = `
		agent-presets api-gateway api-remotes client-hmr client-runtime connection cordis-client-runner cordis-host-runner
		directory-picker file-reference-local locale message-feedback modules plugin-inventory session-log-download
		session-projection-cache session-reference session-stats storage storage-domain storage-json ui-agent-preset
		ui-attachment ui-brand-official ui-commands ui-conversation ui-cordis ui-deliverables ui-goal ui-input-trigger ui-jobs
		ui-layout ui-message-feedback ui-model-selection ui-permission ui-plan ui-reference ui-renderer ui-settings
		ui-settings-general ui-settings-models ui-settings-plugin-inventory ui-settings-plugins ui-sidebar ui-skill
		ui-subagent ui-theme ui-tool ui-trajectory ui-user-questions ui-workflow-run ui-workspace web-runtime web-startup
		webserver workspace`
	inHeadlessOnly = `headless-runner headless-startup`
)

// Profiles lists the stock profiles.
var Profiles = []string{"headless", "web"}

// ProfilesWithRow lists the stock profiles that have a row with this id.
func ProfilesWithRow(id string) []string {
	switch {
	case slices.Contains(strings.Fields(inEveryProfile), id):
		return Profiles
	case slices.Contains(strings.Fields(inHeadlessOnly), id):
		return []string{"headless"}
	case slices.Contains(strings.Fields(inWebOnly), id):
		return []string{"web"}
	}
	return nil
}
