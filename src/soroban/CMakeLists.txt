# Each folder uses only those before it.
foreach(folder fuel xdr spec ledger host simulate rpc steps replay capture)
    add_subdirectory(${folder})
endforeach()
