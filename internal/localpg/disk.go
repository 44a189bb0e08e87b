package localpg

import "syscall"

// DiskFull reports whether the disk under home lacks room for one more file of the write-ahead log.
func DiskFull(home string) bool {
	const walSegment = 16 << 20
	var disk syscall.Statfs_t
	return syscall.Statfs(home, &disk) == nil && disk.Bavail*uint64(disk.Bsize) < 2*walSegment
}
