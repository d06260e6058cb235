    .globl "?work@@YAXXZ"
    .def "?work@@YAXXZ"; .scl 2; .type 32; .endef
    .section .text,"xr"
"?work@@YAXXZ":                              # work
    push    ebp
    mov     ebp, esp
    sub     esp, 20
    mov     dword ptr [ebp-16], esp          # SavedESP
    mov     dword ptr [ebp-4], -1            # state = -1
    mov     dword ptr [ebp-8], offset "___ehhandler$?work@@YAXXZ" # Handler
    mov     eax, dword ptr fs:[0]            # head of the chain
    mov     dword ptr [ebp-12], eax          # Next
    lea     eax, [ebp-12]                    # this frame's record
    mov     dword ptr fs:[0], eax            # head of the chain
    mov     dword ptr [ebp-4], 0             # state = 0
    push    1
    call    "?step@@YAXH@Z"                  # step
    add     esp, 4
    lea     ecx, [ebp-20]                    # guard
    call    "??1Guard@@QAE@XZ"               # Guard::~Guard
    mov     eax, dword ptr [ebp-12]          # Next
    mov     dword ptr fs:[0], eax            # head of the chain
    leave
    ret
"?dtor$2@?0??work@@YAXXZ@4HA":               # cleanup
    lea     ecx, [ebp-20]                    # guard
    call    "??1Guard@@QAE@XZ"               # Guard::~Guard
    ret
    .section .xdata,"dr"
    .p2align 2
"L__ehtable$?work@@YAXXZ":
    .long   0x19930522                       # magic number
    .long   1                                # number of states
    .long   "$stateUnwindMap$?work@@YAXXZ"   # unwind map
    .long   0                                # number of try blocks
    .long   0                                # try map
    .long   0                                # IP map entries: none on x86
    .long   0                                # IP map
    .long   0                                # exception specification
    .long   1                                # flags: C++ exceptions only
    .p2align 2
"$stateUnwindMap$?work@@YAXXZ":
    .long   -1                               # state 0: unwinds to
    .long   "?dtor$2@?0??work@@YAXXZ@4HA"    # action, cleanup

    .def "___ehhandler$?work@@YAXXZ"; .scl 3; .type 32; .endef
    .section .text,"xr"
"___ehhandler$?work@@YAXXZ":                 # __ehhandler$work
    mov     eax, offset "L__ehtable$?work@@YAXXZ"
    jmp     ___CxxFrameHandler3
    .safeseh "___ehhandler$?work@@YAXXZ"
