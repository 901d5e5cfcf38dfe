cdef class Builder:
    cdef public int kind, level  # of the open block, or the next one
    cdef public list comments, anchors
    cdef int cursor  # up to where the open block is accounted for
    cdef int start, end
    cdef list blocks, marks

    cpdef extend(self, int start, int end)
    cpdef show(self, int start, int end)
    cpdef mark(self, int start, int end, int mark)
    cpdef finish(self)
