format: 1
origin: the pulumi-direct sandbox
config:
  azuredevops:orgServiceUrl: http://127.0.0.1/azuredevops/sandbox
  azuredevops:personalAccessToken: __SECRET_1__
exchanges:
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/projects/shop?api-version=7.1&includeCapabilities=true
    status: 404
    reply:
      $id: "1"
      innerException: null
      message: "TF200016: The following project does not exist: shop."
      typeName: ProjectDoesNotExistWithNameException
      typeKey: ProjectDoesNotExistWithNameException
      errorCode: 0
      eventId: 3000
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/process/processes?api-version=7.1
    status: 200
    reply:
      count: 4
      value:
        - id: 6b724908-ef14-45cf-84f8-768b5384da45
          name: Scrum
          description: The Scrum process.
          isDefault: false
          type: system
          url: http://127.0.0.1/azuredevops/sandbox/_apis/process/processes/6b724908-ef14-45cf-84f8-768b5384da45
        - id: b8a3a935-7e91-48b8-a94c-606d37c3e9f2
          name: Basic
          description: The Basic process.
          isDefault: true
          type: system
          url: http://127.0.0.1/azuredevops/sandbox/_apis/process/processes/b8a3a935-7e91-48b8-a94c-606d37c3e9f2
        - &same2
          id: adcc42ab-9882-485e-a3ed-7678f01f66bc
          name: Agile
          description: The Agile process.
          isDefault: false
          type: system
          url: http://127.0.0.1/azuredevops/sandbox/_apis/process/processes/adcc42ab-9882-485e-a3ed-7678f01f66bc
        - id: 27450541-8e31-4150-9947-dc59f998fc01
          name: CMMI
          description: The CMMI process.
          isDefault: false
          type: system
          url: http://127.0.0.1/azuredevops/sandbox/_apis/process/processes/27450541-8e31-4150-9947-dc59f998fc01
  - request: POST http://127.0.0.1/azuredevops/sandbox/_apis/projects?api-version=7.1
    body:
      name: shop
      visibility: private
      capabilities:
        versioncontrol:
          sourceControlType: Git
        processTemplate:
          templateTypeId: adcc42ab-9882-485e-a3ed-7678f01f66bc
    status: 202
    reply:
      id: 59ac322d-f406-4802-b69c-287069016b5b
      status: notSet
      url: http://127.0.0.1/azuredevops/sandbox/_apis/operations/59ac322d-f406-4802-b69c-287069016b5b
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/operations/59ac322d-f406-4802-b69c-287069016b5b?api-version=7.1
    status: 200
    reply:
      id: 59ac322d-f406-4802-b69c-287069016b5b
      status: inProgress
      url: http://127.0.0.1/azuredevops/sandbox/_apis/operations/59ac322d-f406-4802-b69c-287069016b5b
      _links:
        self:
          href: http://127.0.0.1/azuredevops/sandbox/_apis/operations/59ac322d-f406-4802-b69c-287069016b5b
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/operations/59ac322d-f406-4802-b69c-287069016b5b?api-version=7.1
    status: 200
    reply:
      id: 59ac322d-f406-4802-b69c-287069016b5b
      status: succeeded
      url: http://127.0.0.1/azuredevops/sandbox/_apis/operations/59ac322d-f406-4802-b69c-287069016b5b
      _links:
        self:
          href: http://127.0.0.1/azuredevops/sandbox/_apis/operations/59ac322d-f406-4802-b69c-287069016b5b
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/projects/shop?api-version=7.1&includeCapabilities=true
    status: 200
    reply: &same1
      id: 4bd3f699-ef38-4e06-a6ec-162b2c0f366b
      name: shop
      url: http://127.0.0.1/azuredevops/sandbox/_apis/projects/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
      state: wellFormed
      revision: 1
      visibility: private
      lastUpdateTime: 2026-12-25T18:10:52.511Z
      capabilities:
        processTemplate:
          templateName: Agile
          templateTypeId: adcc42ab-9882-485e-a3ed-7678f01f66bc
        versioncontrol:
          sourceControlType: Git
          gitEnabled: "True"
          tfvcEnabled: "False"
      defaultTeam:
        id: 71388b14-6429-4d12-8f2e-f7a8e244a55f
        name: shop Team
        url: http://127.0.0.1/azuredevops/sandbox/_apis/projects/4bd3f699-ef38-4e06-a6ec-162b2c0f366b/teams/71388b14-6429-4d12-8f2e-f7a8e244a55f
      _links:
        self:
          href: http://127.0.0.1/azuredevops/sandbox/_apis/projects/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
        web:
          href: http://127.0.0.1/azuredevops/sandbox/shop
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/projects/4bd3f699-ef38-4e06-a6ec-162b2c0f366b?api-version=7.1&includeCapabilities=true
    status: 200
    reply: *same1
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/process/processes/adcc42ab-9882-485e-a3ed-7678f01f66bc?api-version=7.1
    status: 200
    reply: *same2
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/descriptors/4bd3f699-ef38-4e06-a6ec-162b2c0f366b?api-version=7.1
    status: 200
    reply:
      value: scp.NGJkM2Y2OTktZWYzOC00ZTA2LWE2ZWMtMTYyYjJjMGYzNjZi
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups?api-version=7.1-preview.1&scopeDescriptor=scp.NGJkM2Y2OTktZWYzOC00ZTA2LWE2ZWMtMTYyYjJjMGYzNjZi
    status: 200
    reply:
      count: 8
      value:
        - subjectKind: group
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\Endpoint Creators"
          mailAddress: null
          origin: vsts
          originId: 0fa4ee07-5593-4dbe-9d70-dcff124a79d8
          displayName: Endpoint Creators
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.MGZhNGVlMDctNTU5My00ZGJlLTlkNzAtZGNmZjEyNGE3OWQ4
          descriptor: vssgp.MGZhNGVlMDctNTU5My00ZGJlLTlkNzAtZGNmZjEyNGE3OWQ4
        - subjectKind: group
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\Build Administrators"
          mailAddress: null
          origin: vsts
          originId: 16e16c20-fddb-4e70-804f-d09653ca56a2
          displayName: Build Administrators
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.MTZlMTZjMjAtZmRkYi00ZTcwLTgwNGYtZDA5NjUzY2E1NmEy
          descriptor: vssgp.MTZlMTZjMjAtZmRkYi00ZTcwLTgwNGYtZDA5NjUzY2E1NmEy
        - subjectKind: group
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\Readers"
          mailAddress: null
          origin: vsts
          originId: 2a005325-1a48-4d11-abce-c47b1cecd83e
          displayName: Readers
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.MmEwMDUzMjUtMWE0OC00ZDExLWFiY2UtYzQ3YjFjZWNkODNl
          descriptor: vssgp.MmEwMDUzMjUtMWE0OC00ZDExLWFiY2UtYzQ3YjFjZWNkODNl
        - subjectKind: group
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\Project Administrators"
          mailAddress: null
          origin: vsts
          originId: 317f76f5-3e57-40cb-be7d-42f8cace6494
          displayName: Project Administrators
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.MzE3Zjc2ZjUtM2U1Ny00MGNiLWJlN2QtNDJmOGNhY2U2NDk0
          descriptor: vssgp.MzE3Zjc2ZjUtM2U1Ny00MGNiLWJlN2QtNDJmOGNhY2U2NDk0
        - subjectKind: group
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\Endpoint Administrators"
          mailAddress: null
          origin: vsts
          originId: 36988513-f08f-4d82-a3ca-886be65d098b
          displayName: Endpoint Administrators
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.MzY5ODg1MTMtZjA4Zi00ZDgyLWEzY2EtODg2YmU2NWQwOThi
          descriptor: vssgp.MzY5ODg1MTMtZjA4Zi00ZDgyLWEzY2EtODg2YmU2NWQwOThi
        - subjectKind: group
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\Project Valid Users"
          mailAddress: null
          origin: vsts
          originId: 46e70187-5b18-4c67-8f54-c56d9e0a1164
          displayName: Project Valid Users
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.NDZlNzAxODctNWIxOC00YzY3LThmNTQtYzU2ZDllMGExMTY0
          descriptor: vssgp.NDZlNzAxODctNWIxOC00YzY3LThmNTQtYzU2ZDllMGExMTY0
        - subjectKind: group
          description: The default project team.
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\shop Team"
          mailAddress: null
          origin: vsts
          originId: 71388b14-6429-4d12-8f2e-f7a8e244a55f
          displayName: shop Team
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.NzEzODhiMTQtNjQyOS00ZDEyLThmMmUtZjdhOGUyNDRhNTVm
          descriptor: vssgp.NzEzODhiMTQtNjQyOS00ZDEyLThmMmUtZjdhOGUyNDRhNTVm
        - subjectKind: group
          domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          principalName: "[shop]\\Contributors"
          mailAddress: null
          origin: vsts
          originId: cf8c8a0d-255d-4bb1-b712-f9e86f72f9ad
          displayName: Contributors
          url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.Y2Y4YzhhMGQtMjU1ZC00YmIxLWI3MTItZjllODZmNzJmOWFk
          descriptor: vssgp.Y2Y4YzhhMGQtMjU1ZC00YmIxLWI3MTItZjllODZmNzJmOWFk
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/descriptors/4bd3f699-ef38-4e06-a6ec-162b2c0f366b?api-version=7.1
    status: 200
    reply:
      value: scp.NGJkM2Y2OTktZWYzOC00ZTA2LWE2ZWMtMTYyYjJjMGYzNjZi
  - request: POST http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups?api-version=7.1-preview.1&scopeDescriptor=scp.NGJkM2Y2OTktZWYzOC00ZTA2LWE2ZWMtMTYyYjJjMGYzNjZi
    body:
      displayName: Developers
    status: 201
    reply: &same3
      subjectKind: group
      domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
      principalName: "[shop]\\Developers"
      mailAddress: null
      origin: vsts
      originId: d0d0e6d6-f37e-45c4-9a1d-d189c1472fbe
      displayName: Developers
      url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
      descriptor: vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl?api-version=7.1-preview.1
    status: 200
    reply: *same3
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/memberships/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl?api-version=7.1-preview.1&direction=down&depth=1
    status: 200
    reply:
      count: 0
      value: []
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/storagekeys/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl?api-version=7.1
    status: 200
    reply:
      value: d0d0e6d6-f37e-45c4-9a1d-d189c1472fbe
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl?api-version=7.1-preview.1
    status: 200
    reply: *same3
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/identities?api-version=7.1&subjectDescriptors=vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
    status: 200
    reply: &same4
      count: 1
      value:
        - id: d0d0e6d6-f37e-45c4-9a1d-d189c1472fbe
          descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
          subjectDescriptor: vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
          providerDisplayName: "[shop]\\Developers"
          isActive: true
          isContainer: true
          members: []
          memberOf: []
          memberIds: []
          properties:
            SchemaClassName:
              $type: System.String
              $value: Group
            Description:
              $type: System.String
              $value: ""
            Domain:
              $type: System.String
              $value: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
            Account:
              $type: System.String
              $value: Developers
            Mail:
              $type: System.String
              $value: ""
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/securitynamespaces/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    status: 200
    reply: &same5
      count: 1
      value:
        - namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
          name: Project
          displayName: Project
          separatorValue: ":"
          elementLength: -1
          structureValue: 1
          actions:
            - bit: 1
              name: GENERIC_READ
              displayName: GENERIC_READ
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 2
              name: GENERIC_WRITE
              displayName: GENERIC_WRITE
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 4
              name: DELETE
              displayName: DELETE
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 8
              name: PUBLISH_TEST_RESULTS
              displayName: PUBLISH_TEST_RESULTS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 16
              name: ADMINISTER_BUILD
              displayName: ADMINISTER_BUILD
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 32
              name: START_BUILD
              displayName: START_BUILD
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 64
              name: EDIT_BUILD_STATUS
              displayName: EDIT_BUILD_STATUS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 128
              name: UPDATE_BUILD
              displayName: UPDATE_BUILD
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 256
              name: DELETE_TEST_RESULTS
              displayName: DELETE_TEST_RESULTS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 512
              name: VIEW_TEST_RESULTS
              displayName: VIEW_TEST_RESULTS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 2048
              name: MANAGE_TEST_ENVIRONMENTS
              displayName: MANAGE_TEST_ENVIRONMENTS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 4096
              name: MANAGE_TEST_CONFIGURATIONS
              displayName: MANAGE_TEST_CONFIGURATIONS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 8192
              name: WORK_ITEM_DELETE
              displayName: WORK_ITEM_DELETE
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 16384
              name: WORK_ITEM_MOVE
              displayName: WORK_ITEM_MOVE
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 32768
              name: WORK_ITEM_PERMANENTLY_DELETE
              displayName: WORK_ITEM_PERMANENTLY_DELETE
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 65536
              name: RENAME
              displayName: RENAME
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 131072
              name: MANAGE_PROPERTIES
              displayName: MANAGE_PROPERTIES
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 262144
              name: MANAGE_SYSTEM_PROPERTIES
              displayName: MANAGE_SYSTEM_PROPERTIES
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 524288
              name: BYPASS_PROPERTY_CACHE
              displayName: BYPASS_PROPERTY_CACHE
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 1048576
              name: BYPASS_RULES
              displayName: BYPASS_RULES
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 2097152
              name: SUPPRESS_NOTIFICATIONS
              displayName: SUPPRESS_NOTIFICATIONS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 4194304
              name: UPDATE_VISIBILITY
              displayName: UPDATE_VISIBILITY
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 8388608
              name: CHANGE_PROCESS
              displayName: CHANGE_PROCESS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 16777216
              name: AGILETOOLS_BACKLOG
              displayName: AGILETOOLS_BACKLOG
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
            - bit: 33554432
              name: AGILETOOLS_PLANS
              displayName: AGILETOOLS_PLANS
              namespaceId: 52d39943-cb85-4d7f-8fa8-c6baac873819
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply:
      count: 0
      value: []
  - request: POST http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrolentries/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    body:
      token: $PROJECT:vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
      merge: false
      accessControlEntries:
        - descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
          allow: 0
          deny: 4
    status: 200
    reply:
      count: 1
      value:
        - descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
          allow: 0
          deny: 4
          extendedInfo: {}
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply: &same6
      count: 1
      value:
        - inheritPermissions: true
          token: $PROJECT:vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          acesDictionary:
            Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966:
              descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
              allow: 0
              deny: 4
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/identities?api-version=7.1&subjectDescriptors=vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
    status: 200
    reply: *same4
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/securitynamespaces/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    status: 200
    reply: *same5
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply: *same6
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/identities?api-version=7.1&subjectDescriptors=vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
    status: 200
    reply: *same4
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/securitynamespaces/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    status: 200
    reply: *same5
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply: *same6
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/identities?api-version=7.1&subjectDescriptors=vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
    status: 200
    reply: *same4
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/securitynamespaces/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    status: 200
    reply: *same5
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply: *same6
  - request: POST http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrolentries/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    body:
      token: $PROJECT:vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
      merge: false
      accessControlEntries:
        - descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
          allow: 4
          deny: 0
    status: 200
    reply:
      count: 1
      value:
        - descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
          allow: 4
          deny: 0
          extendedInfo: {}
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply: &same7
      count: 1
      value:
        - inheritPermissions: true
          token: $PROJECT:vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
          acesDictionary:
            Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966:
              descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
              allow: 4
              deny: 0
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/identities?api-version=7.1&subjectDescriptors=vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
    status: 200
    reply: *same4
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/securitynamespaces/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    status: 200
    reply: *same5
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply: *same7
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/identities?api-version=7.1&subjectDescriptors=vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
    status: 200
    reply: *same4
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/securitynamespaces/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    status: 200
    reply: *same5
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply: *same7
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/identities?api-version=7.1&subjectDescriptors=vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
    status: 200
    reply: *same4
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/securitynamespaces/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1
    status: 200
    reply: *same5
  - request: DELETE http://127.0.0.1/azuredevops/sandbox/_apis/permissions/52d39943-cb85-4d7f-8fa8-c6baac873819/4?api-version=7.1&descriptor=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b
    status: 200
    reply:
      descriptor: Microsoft.TeamFoundation.Identity;S-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
      allow: 0
      deny: 0
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/accesscontrollists/52d39943-cb85-4d7f-8fa8-c6baac873819?api-version=7.1&token=%24PROJECT%3Avstfs%3A%2F%2F%2FClassification%2FTeamProject%2F4bd3f699-ef38-4e06-a6ec-162b2c0f366b&descriptors=Microsoft.TeamFoundation.Identity%3BS-1-9-1551374245-3503351510-4085138884-2585645449-3242667966
    status: 200
    reply:
      count: 0
      value: []
  - request: DELETE http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl?api-version=7.1-preview.1
    status: 204
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl?api-version=7.1-preview.1
    status: 200
    reply:
      subjectKind: group
      domain: vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b
      principalName: "[shop]\\Developers"
      mailAddress: null
      origin: vsts
      originId: d0d0e6d6-f37e-45c4-9a1d-d189c1472fbe
      displayName: Developers
      isDeleted: true
      url: http://127.0.0.1/azuredevops/sandbox/_apis/graph/groups/vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
      descriptor: vssgp.ZDBkMGU2ZDYtZjM3ZS00NWM0LTlhMWQtZDE4OWMxNDcyZmJl
  - request: DELETE http://127.0.0.1/azuredevops/sandbox/_apis/projects/4bd3f699-ef38-4e06-a6ec-162b2c0f366b?api-version=7.1
    status: 202
    reply:
      id: 64ec09cf-cb21-4d02-879a-55e1341e6041
      status: notSet
      url: http://127.0.0.1/azuredevops/sandbox/_apis/operations/64ec09cf-cb21-4d02-879a-55e1341e6041
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/operations/64ec09cf-cb21-4d02-879a-55e1341e6041?api-version=7.1
    status: 200
    reply:
      id: 64ec09cf-cb21-4d02-879a-55e1341e6041
      status: inProgress
      url: http://127.0.0.1/azuredevops/sandbox/_apis/operations/64ec09cf-cb21-4d02-879a-55e1341e6041
      _links:
        self:
          href: http://127.0.0.1/azuredevops/sandbox/_apis/operations/64ec09cf-cb21-4d02-879a-55e1341e6041
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/operations/64ec09cf-cb21-4d02-879a-55e1341e6041?api-version=7.1
    status: 200
    reply:
      id: 64ec09cf-cb21-4d02-879a-55e1341e6041
      status: succeeded
      url: http://127.0.0.1/azuredevops/sandbox/_apis/operations/64ec09cf-cb21-4d02-879a-55e1341e6041
      _links:
        self:
          href: http://127.0.0.1/azuredevops/sandbox/_apis/operations/64ec09cf-cb21-4d02-879a-55e1341e6041
  - request: GET http://127.0.0.1/azuredevops/sandbox/_apis/projects/4bd3f699-ef38-4e06-a6ec-162b2c0f366b?api-version=7.1&includeCapabilities=true
    status: 404
    reply:
      $id: "1"
      innerException: null
      message: "VS800075: The project with id 'vstfs:///Classification/TeamProject/4bd3f699-ef38-4e06-a6ec-162b2c0f366b' does not exist."
      typeName: ProjectDoesNotExistException
      typeKey: ProjectDoesNotExistException
      errorCode: 0
      eventId: 3000
