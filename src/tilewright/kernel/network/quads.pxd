# Four floats at a time. Each is rounded as it would be alone, so every form gives the same bits.

cdef extern from *:
    """
    #ifndef TW_QUADS
    #define TW_QUADS
    #if defined(__SSE2__) || defined(_M_X64)
    #include <emmintrin.h>
    typedef __m128 tw_quad;
    #define tw_quad_at _mm_loadu_ps
    #define tw_quad_put _mm_storeu_ps
    #define tw_quad_of _mm_set1_ps
    #define tw_quad_plus _mm_add_ps
    #define tw_quad_times _mm_mul_ps
    #define tw_quad_over _mm_div_ps
    #define tw_quad_most _mm_max_ps
    #define tw_quad_least _mm_min_ps
    #elif defined(__aarch64__)
    #include <arm_neon.h>
    typedef float32x4_t tw_quad;
    #define tw_quad_at vld1q_f32
    #define tw_quad_put vst1q_f32
    #define tw_quad_of vdupq_n_f32
    #define tw_quad_plus vaddq_f32
    #define tw_quad_times vmulq_f32
    #define tw_quad_over vdivq_f32
    #define tw_quad_most vmaxq_f32
    #define tw_quad_least vminq_f32
    #else
    typedef struct { float f[4]; } tw_quad;
    #define TW_EACH(value) { tw_quad q; for (int i = 0; i < 4; i++) q.f[i] = (value); return q; }
    static inline tw_quad tw_quad_at(const float *p) TW_EACH(p[i])
    static inline void tw_quad_put(float *p, tw_quad a) { for (int i = 0; i < 4; i++) p[i] = a.f[i]; }
    static inline tw_quad tw_quad_of(float x) TW_EACH(x)
    static inline tw_quad tw_quad_plus(tw_quad a, tw_quad b) TW_EACH(a.f[i] + b.f[i])
    static inline tw_quad tw_quad_times(tw_quad a, tw_quad b) TW_EACH(a.f[i] * b.f[i])
    static inline tw_quad tw_quad_over(tw_quad a, tw_quad b) TW_EACH(a.f[i] / b.f[i])
    static inline tw_quad tw_quad_most(tw_quad a, tw_quad b) TW_EACH(a.f[i] > b.f[i] ? a.f[i] : b.f[i])
    static inline tw_quad tw_quad_least(tw_quad a, tw_quad b) TW_EACH(a.f[i] < b.f[i] ? a.f[i] : b.f[i])
    #endif
    #endif
    """
    ctypedef struct Quad "tw_quad":
        pass
    Quad quad_at "tw_quad_at"(const float *place) noexcept nogil
    void put_quad "tw_quad_put"(float *place, Quad quad) noexcept nogil
    Quad quad_of "tw_quad_of"(float x) noexcept nogil
    Quad plus "tw_quad_plus"(Quad a, Quad b) noexcept nogil
    Quad times "tw_quad_times"(Quad a, Quad b) noexcept nogil
    Quad over "tw_quad_over"(Quad a, Quad b) noexcept nogil
    Quad most "tw_quad_most"(Quad a, Quad b) noexcept nogil
    Quad least "tw_quad_least"(Quad a, Quad b) noexcept nogil


cdef inline void add_quad(float *place, Quad quad) noexcept nogil:
    put_quad(place, plus(quad_at(place), quad))


cdef inline void raise_quad(float *place, Quad quad) noexcept nogil:
    put_quad(place, most(quad_at(place), quad))
