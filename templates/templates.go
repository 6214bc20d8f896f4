// Package templates embeds the JavaScript that is the same for every plugin.
package templates

import "embed"

// Files holds the runtime that dshgen build adds to each package: index.js, the layers below it, and the browser half.
//
//go:embed index.js adapters harness core bridge browser
var Files embed.FS
