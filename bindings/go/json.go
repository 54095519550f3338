// SPDX-License-Identifier: MIT

package evc

import "encoding/json"

// jsonNumber has what the Value methods return, which package json would not see.
type jsonNumber struct {
	Value *float64
	Error string `json:",omitempty"`
}

func (n number) json() jsonNumber {
	if n.known {
		return jsonNumber{Value: &n.value}
	}
	return jsonNumber{Error: n.reason()}
}

// MarshalJSON gives the fields and the Value. That is null, beside an Error, if there is none.
func (c Count) MarshalJSON() ([]byte, error) {
	type fields Count
	return json.Marshal(struct {
		fields
		jsonNumber
	}{fields(c), c.number.json()})
}

// MarshalJSON is as that of a Count.
func (m MetricValue) MarshalJSON() ([]byte, error) {
	type fields MetricValue
	return json.Marshal(struct {
		fields
		jsonNumber
	}{fields(m), m.number.json()})
}
