//go:build !devices

package phones

const full = false
