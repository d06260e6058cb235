// eh: a
#include <windows.h>
#include <stdio.h>

BOOL SafeDiv(INT32 top, INT32 bottom, INT32 *pResult)
{
    __try
    {
        *pResult = top / bottom;
    }
    __except(GetExceptionCode() == EXCEPTION_INT_DIVIDE_BY_ZERO ?
             EXCEPTION_EXECUTE_HANDLER : EXCEPTION_CONTINUE_SEARCH)
    {
        return FALSE;
    }
    return TRUE;
}

int __cdecl main(void)
{
    INT32 r = 0;
    BOOL ok = SafeDiv(9, 2, &r);
    printf("%d %d\n", ok, r);
    printf("%d\n", SafeDiv(9, 0, &r));
    return 0;
}
