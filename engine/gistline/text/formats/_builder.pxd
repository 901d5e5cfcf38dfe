cdef class Table:
    cdef int[::1] values
    cdef int size, width

    cdef int add(self, int start, int end, int third, int fourth=*) except -1
    cdef rows(self)


cdef class Builder:
    cdef public int kind, level  # of the open block, or the next one
    cdef public list comments, anchors
    cdef int cursor  # up to where the open block is accounted for
    cdef int start, end
    cdef Table blocks, marks

    cpdef extend(self, int start, int end)
    cpdef show(self, int start, int end)
    cpdef mark(self, int start, int end, int mark)
    cpdef finish(self)
