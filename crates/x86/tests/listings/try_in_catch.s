    .globl _nested
    .def _nested; .scl 2; .type 32; .endef
    .section .text,"xr"
_nested:
    push    ebp
    mov     ebp, esp
    sub     esp, 28
    push    ebx
    push    esi
    push    edi
    mov     dword ptr [ebp-16], esp          # SavedESP
    mov     dword ptr [ebp-4], -1            # state = -1
    mov     dword ptr [ebp-8], offset ___ehhandler$nested # Handler
    mov     eax, dword ptr fs:[0]            # head of the chain
    mov     dword ptr [ebp-12], eax          # Next
    lea     eax, [ebp-12]                    # this frame's record
    mov     dword ptr fs:[0], eax            # head of the chain
    mov     dword ptr [ebp-4], 0             # state = 0
    call    _step
    mov     dword ptr [ebp-28], 0            # result
LBB0_1:                                      # done
    mov     eax, dword ptr [ebp-12]          # Next
    mov     dword ptr fs:[0], eax            # head of the chain
    mov     eax, dword ptr [ebp-28]          # result
    mov     edi, dword ptr [ebp-40]          # caller's EDI
    mov     esi, dword ptr [ebp-36]          # caller's ESI
    mov     ebx, dword ptr [ebp-32]          # caller's EBX
    leave
    ret
"?catch$3@?0?nested@4HA":                    # first
    mov     dword ptr [ebp-24], esp          # the funclet's own ESP
    mov     dword ptr [ebp-16], esp          # SavedESP
    mov     dword ptr [ebp-4], 2             # state = 2
    call    _step
LBB0_4:                                      # leave
    mov     eax, dword ptr [ebp-20]          # code
    mov     dword ptr [ebp-28], eax          # result
    mov     esp, dword ptr [ebp-24]          # the funclet's own ESP
    mov     eax, offset Ltmp0_2              # after the catch
    ret
Ltmp0_2:                                     # after the catch
    lea     esp, [ebp-40]                    # the bottom of the frame
    mov     dword ptr [ebp-16], esp          # SavedESP
    jmp     LBB0_1                           # done
"?catch$6@?0?nested@4HA":                    # second
    mov     eax, offset Ltmp0_1              # after the catch
    ret
Ltmp0_1:                                     # after the catch
    mov     esp, dword ptr [ebp-24]          # the funclet's own ESP
    mov     dword ptr [ebp-16], esp          # SavedESP
    jmp     LBB0_4                           # leave
    .section .xdata,"dr"
    .p2align 2
L__ehtable$nested:
    .long   0x19930522                       # magic number
    .long   4                                # number of states
    .long   "$stateUnwindMap$nested"         # unwind map
    .long   2                                # number of try blocks
    .long   "$tryMap$nested"                 # try map
    .long   0                                # IP map entries: none on x86
    .long   0                                # IP map
    .long   0                                # exception specification
    .long   1                                # flags: C++ exceptions only
    .p2align 2
"$stateUnwindMap$nested":
    .long   -1                               # state 0: unwinds to
    .long   0                                # no action
    .long   -1                               # state 1: unwinds to
    .long   0                                # no action
    .long   1                                # state 2: unwinds to
    .long   0                                # no action
    .long   1                                # state 3: unwinds to
    .long   0                                # no action
    .p2align 2
"$tryMap$nested":
    .long   2                                # TryLow
    .long   2                                # TryHigh
    .long   3                                # CatchHigh
    .long   1                                # number of handlers
    .long   "$handlerMap$0$nested"           # handler map
    .long   0                                # TryLow
    .long   0                                # TryHigh
    .long   3                                # CatchHigh
    .long   1                                # number of handlers
    .long   "$handlerMap$1$nested"           # handler map
    .p2align 2
"$handlerMap$0$nested":
    .long   64                               # adjectives: catch (...)
    .long   0                                # type: any
    .long   0                                # no catch object
    .long   "?catch$6@?0?nested@4HA"         # handler, second
    .p2align 2
"$handlerMap$1$nested":
    .long   0                                # adjectives
    .long   "??_R0H@8"                       # type, typeid(int)
    .long   -20                              # catch object, from EBP
    .long   "?catch$3@?0?nested@4HA"         # handler, first

    .def ___ehhandler$nested; .scl 3; .type 32; .endef
    .section .text,"xr"
___ehhandler$nested:
    mov     eax, offset L__ehtable$nested
    jmp     ___CxxFrameHandler3
    .safeseh ___ehhandler$nested
