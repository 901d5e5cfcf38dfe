from libc.stdint cimport uint8_t, uint32_t, uint64_t

cdef enum Class:  # mirrors characters.Class; the order lets one comparison test a group
    UNKNOWN
    LOWER
    UPPER
    CASELESS
    DIGIT
    IDEOGRAPH
    IGNORED
    SPACE
    OPENER
    CLOSER
    QUOTE
    SYMBOL
    STOP
    FULL_WIDTH_STOP

cdef enum Kind:  # mirrors layout.Kind
    PARAGRAPH
    ITEM
    HEADING
    TABLE_HEAD
    TABLE_ROW

cdef enum Mark:  # mirrors characters.Mark
    MARK_HIDDEN = -1
    MARK_BLANK = -2
    MARK_LITERAL = -3
    MARK_MATH = -4

cdef enum:
    HIDDEN = 0xFEFF  # stands in for markup
    LITERAL = 0x200000  # a bit above every code point, set on code and math
    MATH = 0x400000  # and one more, on math

cdef uint8_t classes[2 * MATH]

cdef uint8_t learn_class(uint32_t point) noexcept nogil


cdef inline uint8_t class_of(uint32_t point) noexcept nogil:
    cdef uint8_t known = classes[point]
    return known if known != UNKNOWN else learn_class(point)


cdef inline uint64_t mix(uint64_t digest, uint64_t value) noexcept nogil:
    """One step of a multiplicative hash, whose high bits are the well-mixed ones."""
    return (((digest << 5) | (digest >> 59)) ^ value) * <uint64_t>0x9E3779B97F4A7C15


cdef inline uint64_t hash_of(str word):
    cdef uint64_t digest = 0
    cdef Py_UCS4 point
    for point in word:
        digest = mix(digest, <uint32_t>point)
    return digest
