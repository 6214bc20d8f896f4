// Package templates embeds the JavaScript that goes into each generated package.
package templates

import "embed"

// Files holds lib (the bridge and what seams share), adapters (one for each seam that paths cannot express)
// and browser (the web UI's half).
//
//go:embed lib adapters browser
var Files embed.FS
