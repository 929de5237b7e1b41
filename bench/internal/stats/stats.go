// Package stats sums up repeated measurements.
package stats

import (
	"math"
	"slices"
)

// Of returns one figure of each sample.
func Of[S any](samples []S, figure func(S) float64) []float64 {
	figures := make([]float64, len(samples))
	for i, s := range samples {
		figures[i] = figure(s)
	}
	return figures
}

// Ratios divides figures that were taken in the same round.
func Ratios(a, b []float64) []float64 {
	ratios := make([]float64, len(a))
	for i := range a {
		ratios[i] = a[i] / b[i]
	}
	return ratios
}

// Quantile returns the figure nearest to the fraction q of the way up.
func Quantile(figures []float64, q float64) float64 {
	return slices.Sorted(slices.Values(figures))[int(math.Round(q*float64(len(figures)-1)))]
}

// Median returns the middle figure.
func Median(figures []float64) float64 { return Quantile(figures, 0.5) }
