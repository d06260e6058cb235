// eh: a
#include <windows.h>
#include <tchar.h>
#include <stdio.h>

DWORD pageSize, committed;

INT CommitOnDemand(LPEXCEPTION_POINTERS p)
{
    if (p->ExceptionRecord->ExceptionCode != EXCEPTION_ACCESS_VIOLATION) return EXCEPTION_CONTINUE_SEARCH;
    if (VirtualAlloc((LPVOID)p->ExceptionRecord->ExceptionInformation[1], 1, MEM_COMMIT, PAGE_READWRITE) == NULL) {
        _tprintf(TEXT("failed: %lu\n"), GetLastError());
        return EXCEPTION_EXECUTE_HANDLER;
    }
    _tprintf(TEXT("committed page %lu\n"), committed++);
    return EXCEPTION_CONTINUE_EXECUTION;
}

int _tmain(void)
{
    SYSTEM_INFO si;
    MEMORY_BASIC_INFORMATION mbi;
    GetSystemInfo(&si);
    pageSize = si.dwPageSize;
    LPTSTR base = (LPTSTR)VirtualAlloc(NULL, 4 * pageSize, MEM_RESERVE, PAGE_NOACCESS);
    for (DWORD i = 0; i < 3 * pageSize; i += 1024) {
        __try { base[i] = 'a'; }
        __except (CommitOnDemand(GetExceptionInformation())) { ExitProcess(1); }
    }
    VirtualQuery(base, &mbi, sizeof mbi);
    _tprintf(TEXT("protection %lx\n"), mbi.Protect);
    _tprintf(TEXT("release %s\n"), VirtualFree(base, 0, MEM_RELEASE) ? TEXT("succeeded") : TEXT("failed"));
    return 0;
}
