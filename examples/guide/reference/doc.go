// Package reference holds the examples of the package comments on the real SDKs. They cannot
// stand beside those comments, because the root module requires no SDK.
package reference
