package direnv

import (
	"syscall"
	"time"
)

func deviceAndCtime(raw *syscall.Stat_t) (uint64, time.Time) {
	return raw.Dev, time.Unix(raw.Ctim.Unix())
}
