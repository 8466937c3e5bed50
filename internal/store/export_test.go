package store

// Version is the format that this program writes.
var Version = len(migrations)
