// Package runtime is the parent of the packages that plugins link, and embeds the two that every plugin needs.
package runtime

import "embed"

// Source holds the sidecar core and the test kit. A plugin outside this module cannot import them,
// so dshgen writes them into it, with the packer that the kit uses. They need the standard library only.
//
//go:embed sidecar dshtest
var Source embed.FS
