// Everything that the host provides. The compiler leaves out what a connector does not call.

@external('extism:host/env', 'input_length') export declare function inputLength(): u64;
@external('extism:host/env', 'input_load_u8') export declare function loadInputByte(offset: u64): u32;
@external('extism:host/env', 'input_load_u64') export declare function loadInputWord(offset: u64): u64;
@external('extism:host/env', 'output_set') export declare function setOutput(block: u64, length: u64): void;
@external('extism:host/env', 'error_set') export declare function setError(block: u64): void;

@external('extism:host/env', 'alloc') export declare function allocateBlock(length: u64): u64;
@external('extism:host/env', 'free') export declare function freeBlock(block: u64): void;
@external('extism:host/env', 'length') export declare function blockLength(block: u64): u64;
@external('extism:host/env', 'load_u8') export declare function loadByte(address: u64): u32;
@external('extism:host/env', 'load_u64') export declare function loadWord(address: u64): u64;
@external('extism:host/env', 'store_u8') export declare function storeByte(address: u64, byte: u32): void;
@external('extism:host/env', 'store_u64') export declare function storeWord(address: u64, word: u64): void;

@external('extism:host/user', 'http') export declare function hostHttp(request: u64): u64;
@external('extism:host/user', 'read_file') export declare function hostReadFile(request: u64): u64;
@external('extism:host/user', 'list_folder') export declare function hostListFolder(request: u64): u64;
@external('extism:host/user', 'write_file') export declare function hostWriteFile(request: u64): u64;
@external('extism:host/user', 'open_page') export declare function hostOpenPage(request: u64): u64;
@external('extism:host/user', 'run_command') export declare function hostRunCommand(request: u64): u64;
@external('extism:host/user', 'state_get') export declare function hostStateGet(request: u64): u64;
@external('extism:host/user', 'state_set') export declare function hostStateSet(request: u64): u64;
