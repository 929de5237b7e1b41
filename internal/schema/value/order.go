package value

// The CLI keeps the elements of a set in an order of its own. That order decides between
// prior elements that fit a configured one equally well. The framework also goes by it, since
// it gives a plan modifier the state's element that is at the position of the plan's.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// inSetOrder returns elements of shape s as the CLI orders them in a set.
func (s *Shape) inSetOrder(items []Value) []Value {
	if len(items) < 2 {
		return items
	}
	keys := make([]sortKey, len(items))
	var scratch []byte
	for i, item := range items {
		keys[i].position = i
		switch {
		case item.Kind == Null || item.Kind == Unknown:
			keys[i].rank = lastRanks[item.Kind]
		case s.Is(NumberType):
			keys[i].number, _ = strconv.ParseFloat(item.Text, 64) // one that is too large is infinite
		case s.Is(StringType) || s.Is(BoolType):
			keys[i].text = item.Text
		default:
			scratch = s.appendSpelling(scratch[:0], item)
			keys[i].text = string(scratch)
		}
	}
	slices.SortFunc(keys, compareKeys)

	sorted := make([]Value, len(items))
	for i, key := range keys {
		sorted[i] = items[key.position]
	}
	return sorted
}

// Unknown elements come after known ones, and a null one comes last.
var lastRanks = [...]int{Unknown: 1, Null: 2}

type sortKey struct {
	rank     int
	number   float64
	text     string
	position int
}

func compareKeys(a, b sortKey) int {
	switch {
	case a.rank != b.rank:
		return cmp.Compare(a.rank, b.rank)
	case a.number != b.number:
		return cmp.Compare(a.number, b.number)
	case a.text != b.text:
		return strings.Compare(a.text, b.text)
	}
	return cmp.Compare(a.position, b.position)
}

// appendSpelling appends the text by which the CLI sorts objects and collections. For
// {name = "a", ports = [80], zone = null} it is <"a";[80;];~;>.
func (s *Shape) appendSpelling(out []byte, v Value) []byte {
	switch {
	case v.Kind == Null:
		return append(out, '~')
	case v.Kind == Unknown:
		return append(out, '?')
	case v.Kind == Sequence:
		return s.appendItemSpellings(out, v.Items)
	case v.Kind == Keyed:
		return s.appendFieldSpellings(out, v)
	case v.Kind == Bool && v.Text == "true":
		return append(out, 'T')
	case v.Kind == Bool:
		return append(out, 'F')
	case s.Is(NumberType):
		const digits = 10
		number, _ := strconv.ParseFloat(v.Text, 64)
		return strconv.AppendFloat(out, number, 'g', digits, 64)
	}
	return strconv.AppendQuote(out, v.Text)
}

func (s *Shape) appendItemSpellings(out []byte, items []Value) []byte {
	brackets := "[]"
	if s.Is(TupleType) {
		brackets = "<>"
	}
	if s.Is(SetType) {
		items = s.Element.inSetOrder(items)
	}
	out = append(out, brackets[0])
	for i, item := range items {
		out = s.item(i).appendSpelling(out, item)
		out = append(out, ';')
	}
	return append(out, brackets[1])
}

func (s *Shape) appendFieldSpellings(out []byte, v Value) []byte {
	if s.Is(ObjectType) {
		out = append(out, '<')
		for _, name := range s.names {
			out = s.Attributes[name].appendSpelling(out, v.Fields[name])
			out = append(out, ';')
		}
		return append(out, '>')
	}

	out = append(out, '{')
	for _, key := range s.fieldNames(v) {
		out = strconv.AppendQuote(out, key)
		out = append(out, ':')
		out = s.field(key).appendSpelling(out, v.Fields[key])
		out = append(out, ';')
	}
	return append(out, '}')
}
