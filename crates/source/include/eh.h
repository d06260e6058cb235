// trylevel's own <eh.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_EH_H
#define _TRYLEVEL_EH_H
#ifndef __cplusplus
#error "<eh.h> is only for C++"
#endif

struct _EXCEPTION_POINTERS;
typedef void (*terminate_handler)(), (*terminate_function)();
typedef void (*_se_translator_function)(unsigned code, _EXCEPTION_POINTERS*);

extern "C" {
[[noreturn]] void terminate() noexcept;
terminate_handler set_terminate(terminate_handler) noexcept;
terminate_handler _get_terminate() noexcept;

// The translator turns a structured exception into a C++ one, by throwing. It needs /EHa.
_se_translator_function _set_se_translator(_se_translator_function) noexcept;

int __uncaught_exceptions() noexcept;
}

#endif
