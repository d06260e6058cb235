// trylevel's own <excpt.h>, for teaching. It is not Microsoft's.
#ifndef _TRYLEVEL_EXCPT_H
#define _TRYLEVEL_EXCPT_H
#include <stddef.h>

// What a filter answers.
#define EXCEPTION_EXECUTE_HANDLER 1
#define EXCEPTION_CONTINUE_SEARCH 0
#define EXCEPTION_CONTINUE_EXECUTION (-1)

// What a handler on the chain answers.
typedef enum _EXCEPTION_DISPOSITION {
    ExceptionContinueExecution,
    ExceptionContinueSearch,
    ExceptionNestedException,
    ExceptionCollidedUnwind
} EXCEPTION_DISPOSITION;

// These are built into the compiler.
struct _EXCEPTION_POINTERS;
#define GetExceptionCode _exception_code
#define exception_code _exception_code
#define GetExceptionInformation() ((struct _EXCEPTION_POINTERS*)_exception_info())
#define AbnormalTermination _abnormal_termination
#define abnormal_termination _abnormal_termination

#endif
