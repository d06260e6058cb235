// trylevel's own <math.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_MATH_H
#define _TRYLEVEL_MATH_H
#include <stddef.h>

_BEGIN_C
double sqrt(double), cbrt(double), pow(double, double), hypot(double, double);
double exp(double), exp2(double), log(double), log2(double), log10(double);
double sin(double), cos(double), tan(double), sinh(double), cosh(double), tanh(double);
double asin(double), acos(double), atan(double), atan2(double, double);
double floor(double), ceil(double), round(double), trunc(double), fabs(double);
double fmod(double, double), fmin(double, double), fmax(double, double);
float sqrtf(float), powf(float, float), fabsf(float);
long lround(double);
_END_C

#define HUGE_VAL __builtin_huge_val()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define M_E 2.718281828459045
#define M_PI 3.141592653589793

#ifdef __cplusplus
namespace std {
inline bool isnan(double x) { return x != x; }
inline bool isinf(double x) { return fabs(x) == HUGE_VAL; }
inline bool isfinite(double x) { return fabs(x) < HUGE_VAL; }
} // namespace std
using std::isfinite, std::isinf, std::isnan;
#else
#define isnan(x) __builtin_isnan(x)
#define isinf(x) (fabs(x) == HUGE_VAL)
#define isfinite(x) (fabs(x) < HUGE_VAL)
#endif

#include <stdlib.h>

#endif
