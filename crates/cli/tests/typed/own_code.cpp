#include <windows.h>
#include <iostream>
using namespace std;

const DWORD STATUS_TOO_COLD = 0xE0000100;

int Filter(unsigned int code, struct _EXCEPTION_POINTERS* ep) {
    cout << "filter " << hex << showbase << code << dec << " with " << ep->ExceptionRecord->NumberParameters << endl;
    if (code == 0xE06D7363) return EXCEPTION_EXECUTE_HANDLER;
    return ep->ExceptionRecord->ExceptionInformation[0] > 5 ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_EXECUTE_HANDLER;
}

void Measure(ULONG_PTR degrees) {
    if (degrees == 0) throw std::exception("frozen");
    ULONG_PTR args[2] = {degrees, 0};
    RaiseException(STATUS_TOO_COLD, 0, ARRAYSIZE(args), args);
    cout << "carried on at " << degrees << endl;
}

void main() {
    for (int degrees = 8; degrees >= 0; degrees -= 4) {
        __try { Measure(degrees); }
        __except (Filter(GetExceptionCode(), GetExceptionInformation())) { cout << "handled" << endl; }
    }
}
