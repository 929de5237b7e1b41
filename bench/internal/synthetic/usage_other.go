//go:build !linux

package synthetic

import "errors"

func ownUsage() (Usage, error) { return Usage{}, errors.New("the plan benchmark needs Linux") }
