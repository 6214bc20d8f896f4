package direnv

import (
	"syscall"
	"time"
)

func deviceAndCtime(raw *syscall.Stat_t) (uint64, time.Time) {
	return uint64(raw.Dev), time.Unix(raw.Ctimespec.Unix())
}
